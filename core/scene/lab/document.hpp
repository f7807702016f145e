#pragma once

#include "core/scene/scene.hpp"
#include "core/shot/sweep_results.hpp"
#include "core/tracks/measured_files.hpp"
#include "core/video/footage.hpp"

/// All that a user has made, as plain values. Undo keeps earlier ones, and lab_file.hpp stores one.
namespace locus {

/// What was read from one file, before any answers. Every copy of a recording shares it, so a video
/// that is still being read is filled in for all of them.
struct RecordingSource {
  std::string path;
  bool isAtHand = false;               ///< Whether the file itself can be read at `path`.
  std::vector<TableText> tables = {};  ///< Empty for a video.
  std::shared_ptr<const Footage> footage = {};
  std::string strobe = {};  ///< The steady picture with the balls at several times; see jpeg.hpp.
  std::optional<double> strobeTime = {};  ///< Of the hit that it shows.
  std::string error = {};                 ///< Why it could not be read.

  /// The latest reading, and all that decided it.
  std::shared_ptr<const RecordedFile> lastRead = {};
  std::string lastReadWith = {};

  [[nodiscard]] bool isWaiting() const { return tables.empty() && !footage && error.empty(); }
};

struct LabRecording {
  std::shared_ptr<RecordingSource> source;
  std::string name;
  Settings answers = defaultSettings();  ///< Only those of `answerSettings` count.
  std::string notes = {};
  bool isLeftOut = false;
  std::string author = {};      ///< If it differs from the lab's, as in a class's files.
  std::string submission = {};  ///< Two files of one ball each pair only if this is the same.
};

/// The work of the screen Measure.
struct LabWork {
  /// The author, the title, the model and the view. Any answers here are given to new recordings.
  Settings settings = defaultSettings();
  std::vector<LabRecording> recordings = {};
  std::size_t shown = 0;
};

/// What decides one shot of the screen Aim.
struct AimChoice {
  double mass = 1;
  double restitution = 1;
  Angle direction;
  std::optional<Angle> guess;
};

/// A sweep or a many-ball scene, as it was opened and as it is now.
struct EditedScene {
  std::shared_ptr<const Scene> original;
  std::shared_ptr<const Scene> chosen;
  Cursor cursor = {};
  bool isPlaying = false;
  std::optional<std::size_t> slide = {};  ///< Its place in a lecture. It is not stored.

  [[nodiscard]] ScreenName screen() const {
    return chosen->isSweep() ? ScreenName::Sweep : ScreenName::Build;
  }
  [[nodiscard]] bool hasEdits() const { return !differsOnlyInView(*chosen, *original); }
};

struct Document {
  ScreenName screen =
      ScreenName::Aim;  ///< It is not stored, since an address or a command says it.
  Settings aim = defaultSettings();
  std::vector<AimChoice> aimedShots = {};
  /// The latest first. Sweep and Build each show the first of their kind, and the rest are scenes
  /// with edits, or those of a lecture.
  std::vector<EditedScene> scenes = {};
  std::shared_ptr<const LabWork> lab = std::make_shared<const LabWork>();
};

}  // namespace locus
