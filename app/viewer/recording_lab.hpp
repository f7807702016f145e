#pragma once

#include "app/viewer/host.hpp"
#include "app/viewer/lab.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/scene/resolve/recording_settings.hpp"

namespace locus {

/// Recordings of real collisions. All that the user says about them is in the settings, so it can
/// be undone.
class RecordingLab final : public Lab {
public:
  /// Refuses files of which nothing can be read, unless an answer to a question would help.
  RecordingLab(std::vector<std::string> paths, const Settings& settings, Host& host);

  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
  /// Without those of the files that were refused.
  [[nodiscard]] std::vector<std::string> readablePaths() const;
  /// Whether some settings hold only for these files, so that others cannot join them.
  [[nodiscard]] bool hasOwnSettings() const;
  /// Those that would hold for another file from the same lab.
  [[nodiscard]] Settings sharedSettings() const;
  void showFile(const std::string& path);

  [[nodiscard]] Warnings warnings() const override;
  /// Only the view is reset, since the rest is what the user knows of the recordings.
  void reset() override;
  void setPlaying(bool playing) override;
  bool advance(double seconds) override;
  [[nodiscard]] bool isWaiting() const override { return host_->videos().isBusy(); }
  void step(Direction direction) override;
  void restart() override;

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] Subject subject() const override { return Subject::Recordings; }
  [[nodiscard]] Figures sideFigures() const override;
  /// In the figure of the tracks, a hit is chosen by pointing at it, and a video's marks and
  /// corners are dragged.
  bool grab(Vec2 point, double slack) override;
  void drag(Vec2 point) override;
  void release() override;
  void cancelDrag() override { held_.reset(); }

  [[nodiscard]] std::string name() const override { return printable(file().name()); }
  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::string description() const override;
  void writeCsv(TextSink& out) const override;
  [[nodiscard]] std::optional<std::string> command() const override { return provenance(); }
  [[nodiscard]] std::string provenance() const override;
  /// The model, if there is one, with the balls of the shot on screen.
  [[nodiscard]] std::optional<Scene> scene() const override;

private:
  [[nodiscard]] std::vector<RecordedFile> readWith(const Settings& settings) const;
  Warnings adopt(const Scene& scene) override;
  [[nodiscard]] bool offers(const SettingSpec& spec) const override;
  /// A recording's frame rate is part of the measurement.
  [[nodiscard]] Effect effectOf(const SettingSpec& spec) const override {
    return spec.field == Field(&Settings::fps) ? Effect::Simulation : spec.effect;
  }
  [[nodiscard]] Settings derivedSettings() const override;
  void addOwnControls(Controls& controls) override;
  void addFileControls(Controls& controls);
  void addColumnControls(Controls& controls, const TableHead& head, Panel panel);
  void addBallControls(Controls& controls);
  void addResults(Controls& controls, const Measurement& hit);
  // These are in recording_video.cpp.
  void addVideoControls(Controls& controls);
  bool grabInVideo(Vec2 pixel, double slack);
  void markCorners();
  /// Changes to the figure that shows the video itself.
  void showVideo();

  [[nodiscard]] const Footage* footage() const { return file().recording.footage.get(); }
  [[nodiscard]] ShownRecordings shownRecordings() const;
  void fitAndShow(const Figure& figure);
  void closeShown();

  /// What can be shown is each shot, and then each file that gave none.
  [[nodiscard]] std::size_t count() const { return work_.shots.size() + unmeasured_.size(); }
  /// Null if the file on screen gave none.
  [[nodiscard]] const Measurement* shot() const {
    return shown_ < work_.shots.size() ? &work_.shots[shown_] : nullptr;
  }
  [[nodiscard]] const RecordedFile& fileAt(std::size_t place) const {
    return (*files_)[place < work_.shots.size() ? work_.shots[place].source
                                                : unmeasured_[place - work_.shots.size()]];
  }
  [[nodiscard]] const RecordedFile& file() const { return fileAt(shown_); }

  Host* host_;
  std::vector<std::string> paths_;
  std::shared_ptr<const std::vector<RecordedFile>> files_;
  std::string readWith_;  ///< The files and flags that gave them, so that they are read again only
                          ///< for a reason.
  MeasuredFiles work_;
  std::vector<std::size_t> unmeasured_;
  std::optional<Setup> model_;
  std::optional<ModelFit> fit_;
  std::array<std::size_t, 5>
      pickedColumns_{};  ///< The time, and x and y of each ball; from 1, and 0 for none.
  std::size_t shown_ = 0;

  /// What is being dragged in a video.
  struct Held {
    enum class Kind : std::uint8_t { Pointer, Corner, Mark } kind{};
    std::size_t index = 0;  ///< Of the corner or the ball.
    Vec2 pixel;
    bool moved = false;
  };
  std::optional<Held> held_;
  std::optional<double> time_;  ///< Of the video's frame on screen, if the user has chosen one.
  std::size_t toPointAt_ = 0;   ///< How many balls the user has still to point at.
  std::vector<TrackPoint> pointed_;
  int percentRead_ = 0;
};

}  // namespace locus
