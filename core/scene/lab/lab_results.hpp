#pragma once

#include "core/base/parallel.hpp"
#include "core/scene/lab/document.hpp"
#include "core/shot/setup.hpp"

namespace locus {

/// One line in the list of a lab's results: a measured shot, or a recording that gave none.
struct ListedShot {
  std::size_t recording = 0;  ///< Its place in the lab. The file may join the next one to it.
  std::shared_ptr<const RecordedFile> file;
  std::string author;
  bool isLeftOut = false;
  std::optional<Measurement> shot = {};
  std::string error = {};  ///< Why there is no shot, for the command line.
  Verdict verdict = {};
  std::string sameAs = {};  ///< Another recording with the same marks, or locus's own sample.

  [[nodiscard]] std::string label() const;
  /// The separation with its uncertainty, or else the outcome; empty if there is no shot.
  [[nodiscard]] std::string angle() const;
};

struct LabResults {
  std::vector<ListedShot> list;
  MeasuredFiles used;  ///< Without what is left out.

  /// Whether it holds the work of several authors.
  [[nodiscard]] bool isOfClass() const;
};

/// The tracks of all the recordings that are not left out, each in runs of its own.
Recording allTracks(const LabResults& results);

/// The tracks and hits that a recording's answers give. They are kept until an answer changes.
std::shared_ptr<const RecordedFile> readRecording(const LabRecording& recording);

/// Measures each recording with its own answers, and predicts its shots if there is a model.
LabResults measureLab(const LabWork& lab, const std::optional<Setup>& model = {},
                      Threads threads = {});

}  // namespace locus
