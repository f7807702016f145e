#pragma once

#include <map>

#include "app/viewer/host.hpp"
#include "app/viewer/lab.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/scene/lab/fitted_table.hpp"
#include "core/scene/lab/lab_results.hpp"
#include "core/scene/resolve/recording_settings.hpp"

namespace locus {

/// The screen Measure. Its settings are those of the whole lab, with the answers of the recording
/// on screen among them, so an edit of an answer changes that recording alone.
class RecordingLab final : public Lab {
public:
  /// It starts with no recordings, and says how to film one.
  RecordingLab(const Scene& scene, Host& host);

  /// Adds to the recordings, and takes the author and the title if it has none. Files of which
  /// nothing can be read are left out, and become the problem.
  void add(const LabWork& more);
  [[nodiscard]] const LabResults& results() const { return results_; }

  void store(Document& document) const override;
  void load(const Document& document) override;
  [[nodiscard]] Warnings warnings() const override;
  /// Only the view is reset, since the rest is what the user knows of the recordings.
  void reset() override;
  [[nodiscard]] bool canPlay() const override { return footage() != nullptr; }
  void setPlaying(bool playing) override;
  bool advance(double seconds) override;
  [[nodiscard]] bool isWaiting() const override { return host_->videos().isBusy(); }
  void step(Direction direction) override;
  void restart() override;

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] Subject subject() const override { return Subject::Recordings; }
  [[nodiscard]] ScreenName screen() const override { return ScreenName::Measure; }
  [[nodiscard]] bool isSimple() const override { return results_.list.empty(); }
  [[nodiscard]] Figures sideFigures() const override;
  /// In the figure of the tracks, a hit is chosen by pointing at it, and a video's marks and
  /// corners are dragged.
  bool grab(Vec2 point, double slack) override;
  void drag(Vec2 point) override;
  void release() override;
  void cancelDrag() override { held_.reset(); }

  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::string prompt() const override;
  [[nodiscard]] std::string description() const override;
  /// Without the answers, which are not for an address.
  [[nodiscard]] Settings shownSettings() const override { return work().settings; }
  void writeCsv(TextSink& out) const override;
  [[nodiscard]] std::optional<std::string> command() const override;
  [[nodiscard]] std::string provenance() const override {
    return command().value_or("locus measure");
  }
  /// The fitted table, or else the model, if there is one, with the balls of the shot on screen.
  [[nodiscard]] std::optional<Scene> scene() const override;

private:
  [[nodiscard]] LabWork work() const;
  void showWork(LabWork next);
  /// Changes the recordings, as a step to undo.
  void editWork(const std::function<void(LabWork&)>& change);
  /// The same for each file of the recording on screen.
  void editShown(const std::function<void(LabRecording&)>& change);
  void select(std::size_t listed);
  Warnings adopt(const Scene& scene) override;
  [[nodiscard]] ShownRecordings shownRecordings(Extent extent = Extent::One) const;
  [[nodiscard]] const Figure& ownFigure() const;
  void fitAndShow(const Figure& figure);

  // These are in recording_controls.cpp.
  [[nodiscard]] bool offers(const SettingSpec& spec) const override;
  [[nodiscard]] Effect effectOf(const SettingSpec& spec) const override {
    return isAnswer(spec) ? Effect::Simulation : spec.effect;
  }
  void followEdit(const Field& field, Settings& edited) const override;
  [[nodiscard]] ShownUnit unitOf(Dimension dimension) const override;
  [[nodiscard]] Settings derivedSettings() const override;
  void addOwnControls(Controls& controls) override;
  void adaptSettingControls(Controls& controls) const;
  void addColumnControls(Controls& controls, const TableHead& head, Panel panel);
  void addBallControls(Controls& controls);
  void setMass(std::size_t ball, double mass);
  /// Gives these answers of the recording on screen to every other of its kind.
  void useForAll(const std::vector<Field>& fields);

  // These are in recording_list.cpp.
  void addList(Controls& controls);
  void addVerdict(Controls& controls);
  void addResults(Controls& controls, const Measurement& hit);
  void addTableFit(Controls& controls);
  void addSaving(Controls& controls);

  // These are in recording_video.cpp.
  /// Tracks the videos that wait, and makes their strobe pictures, until one must be waited for.
  void readVideos();
  void addVideoControls(Controls& controls);
  bool grabInVideo(Vec2 pixel, double slack);
  void markCorners();
  void useCorners(const std::array<Vec2, 4>& corners);
  void togglePointing();
  void toggleMarking();
  /// `ball` counts from 0. A mark by hand displaces all that were found.
  void addMark(std::size_t ball, const TrackPoint& at, bool isByHand);
  /// Changes to the figure that shows the video itself.
  void showVideo();

  // Only `shot` and `footage` may be called while there is no recording. Both may be null.
  [[nodiscard]] const ListedShot& listed() const { return results_.list[shown_]; }
  [[nodiscard]] const RecordedFile& file() const { return *listed().file; }
  [[nodiscard]] const LabRecording& recording() const {
    return work_.recordings[listed().recording];
  }
  [[nodiscard]] const Measurement* shot() const {
    return isSimple() || !listed().shot ? nullptr : &*listed().shot;
  }
  [[nodiscard]] const Footage* footage() const {
    return isSimple() ? nullptr : file().recording.footage.get();
  }

  Host* host_;
  LabWork work_;  ///< Of its settings only the answers are current; see `work`.
  LabResults results_;
  std::size_t shown_ = 0;  ///< In the list of results.
  std::optional<Setup> model_;
  std::optional<ModelFit> fit_;
  std::optional<FittedTable>
      table_;  ///< While there is one, the figure `shot` shows a whole run on it.
  /// By the file, and the size of its strobe picture.
  std::map<std::pair<std::shared_ptr<const RecordedFile>, std::size_t>,
           std::shared_ptr<const Image>>
      thumbnails_;

  /// What is being dragged in a video.
  struct Held {
    enum class Kind : std::uint8_t { Pointer, Corner, Mark } kind{};
    std::size_t index = 0;  ///< Of the corner or the ball.
    Vec2 pixel;
    bool moved = false;
  };
  std::optional<Held> held_;

  /// What the user has begun with the recording on screen. It changes no result yet.
  struct Begun {
    std::optional<double> time;  ///< Of the video's frame on screen, if the user has chosen one.
    std::optional<std::vector<TrackPoint>> pointed;
    std::optional<std::size_t> nextMarked;  ///< The ball that a touch marks by hand, from 0.
    std::optional<std::array<Vec2, 4>> corners;
    /// The time, and x and y of each ball; from 1, and 0 for none.
    std::array<std::size_t, 5> columns;
  };
  Begun begun_{};
  int percentRead_ = 0;
};

/// The screen Measure before a recording is open, as a picture and in words.
Picture filmingGuide(const Appearance& look);
std::string filmingGuideText();

/// Merges each file that was opened again into its earlier recording, which keeps its answers.
void mergeRepeats(LabWork& work);

}  // namespace locus
