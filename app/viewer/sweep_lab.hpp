#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/lab.hpp"
#include "core/shot/sweep_results.hpp"
#include "core/shot/timeline.hpp"

namespace locus {

/// Whether each frame is a whole shot, or one shot plays in time.
enum class Playback : std::uint8_t { Sweep, OneShot };

class SweepLab final : public Lab {
public:
  /// Refuses invalid settings. With an offset or a time, it opens paused there.
  explicit SweepLab(const Scene& scene);

  [[nodiscard]] const SweepResults& results() const { return *results_; }
  [[nodiscard]] Cursor cursor() const override;

  [[nodiscard]] Playback playback() const { return playback_; }
  void setPlayback(Playback playback);
  [[nodiscard]] Direction direction() const { return direction_; }

  /// Both pause. `progress` runs from 0 to 1 through one shot.
  void scrubOffset(double offset);
  void scrubProgress(double progress);
  /// Pauses on a value of the variation.
  void scrubValue(double value);
  void setPlaying(bool playing) override;
  void release() override { hold_.reset(); }
  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] double progressAt(double time) const;

  bool advance(double seconds) override;
  void step(Direction direction) override;
  void restart() override;

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] Subject subject() const override { return Subject::Sweep; }
  [[nodiscard]] Figures sideFigures() const override;

  bool grab(Vec2 point, double slack) override;
  void drag(Vec2 point) override;

  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::string prompt() const override {
    return tr("Drag the striker to aim it. Then change a mass, and watch the angle.");
  }
  [[nodiscard]] std::string description() const override;
  [[nodiscard]] Settings shownSettings() const override;
  void writeCsv(TextSink& out) const override;
  [[nodiscard]] std::optional<std::string> command() const override;

  /// It opens on the shot on screen, if that is paused.
  [[nodiscard]] std::optional<Scene> scene() const override;
  [[nodiscard]] std::string provenance() const override;

private:
  [[nodiscard]] std::optional<SliderRange> sliderRange(const SettingSpec& spec,
                                                       double middle) const override;
  Warnings adopt(const Scene& scene) override;
  void pointAt(const Settings& settings) override;
  void moveTo(const Cursor& cursor) override;
  [[nodiscard]] bool offers(const SettingSpec& spec) const override;
  [[nodiscard]] Settings derivedSettings() const override;
  void addOwnControls(Controls& controls) override;
  void followEdit(const Field& field, Settings& edited) const override;
  void addScrubbers(Controls& controls);
  void addPredictionControls(Controls& controls);
  void pin();
  [[nodiscard]] Timeline timeline() const;
  /// The value that playing changes: the offset, or that of the variation.
  double& swept() { return results().sweep().variation ? value_ : offset_; }
  /// Whether the teacher's choice of controls keeps the shot from being changed.
  [[nodiscard]] bool isHeldOnOneShot() const;
  void dragTargetVelocity(Vec2 point);
  void addConservationReadouts(Controls& controls) const;
  void moveShots(double shots);
  [[nodiscard]] Settings atCursor(Settings here) const;

  enum class Handle : std::uint8_t { Striker, TargetVelocity, StrikerGuess, TargetGuess };
  struct Hold {
    Handle handle{};
    Vec2 grip;  ///< Where the pointer took hold.
    double offset = 0;
    Rect framing;
  };

  std::optional<SweepResults> results_;  ///< Empty only while the lab is being opened.
  Playback playback_ = Playback::Sweep;
  Direction direction_ = Direction::Forward;
  double offset_ = 0;
  double partShot_ = 0;  ///< Time that has passed towards the next shot, in shots.
  double progress_ = 0;
  double value_ = 0;  ///< Of the variation, if there is one.
  std::optional<Hold> hold_;
};

}  // namespace locus
