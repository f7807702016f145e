#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/viewer/host.hpp"
#include "app/viewer/lab.hpp"
#include "core/base/time_left.hpp"
#include "core/picture/figures/world_figures.hpp"
#include "core/scene/resolve/experiment.hpp"

namespace locus {

/// A many-ball scene, played in real time. An edit takes the present moment as the new start.
class SceneLab final : public Lab {
public:
  /// Refuses an invalid scene.
  SceneLab(const Scene& scene, const Host& host);

  [[nodiscard]] Warnings warnings() const override;
  [[nodiscard]] bool hasUnsaved() const override { return unsaved_; }
  void markSaved() override { unsaved_ = false; }
  bool deselect() override;

  [[nodiscard]] const Recording& recording() const { return *recording_; }

  [[nodiscard]] std::optional<std::size_t> selected() const { return selected_; }
  /// The selected ball as it is now.
  [[nodiscard]] std::optional<Ball> selectedBall() const;
  void changeSelected(const Ball& ball);
  void removeSelected();
  /// Puts a new ball where there is room, and selects it.
  void addBall();

  /// Pauses, and makes for `time` over the next calls of `advance`.
  void scrub(double time);
  [[nodiscard]] double shownTime() const { return goal_; }

  void reset() override;
  void setPlaying(bool playing) override;
  bool advance(double seconds) override;
  void step(Direction direction) override;
  void restart() override;

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] std::vector<Figure> figures() const override {
    return {Figure::Shot, Figure::Energy};
  }
  [[nodiscard]] std::vector<Figure> sideFigures() const override;

  /// The tip of the selected ball's arrow, any ball, or an end of a wall.
  bool grab(Vec2 point, double slack) override;
  void drag(Vec2 point) override;
  void release() override {
    hold_.reset();
    wallHold_.reset();
  }

  [[nodiscard]] std::string name() const override { return scene_.name; }
  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::string description() const override;
  [[nodiscard]] Settings shownSettings() const override;
  void writeCsv(TextSink& out) const override;
  [[nodiscard]] std::optional<std::string> command() const override;
  [[nodiscard]] std::string provenance() const override;
  [[nodiscard]] std::optional<Scene> scene() const override;

private:
  struct Hold {
    Vec2 Motion::* part;
    Vec2 grip;  ///< From the ball's centre to the pointer.
    EditorOverlay overlay;
  };

  struct WallHold {
    Vec2 Segment::* end;
    Rect framing;
  };

  Warnings adopt(const Settings& settings) override;
  void restore(const Scene& scene) override;
  void restoreTime(double time) override { scrub(time); }
  /// Shows an edited scene from its start, or else notes why it cannot be run and returns false.
  bool replaceScene(Scene changed);
  void addWallControls(Controls& controls);
  void addBoxControls(Controls& controls);
  void addSegmentControls(Controls& controls, std::size_t wall);
  void addWall();
  bool grabWall(Vec2 point, double slack);
  void dragWall(Vec2 point);
  [[nodiscard]] bool offers(const SettingSpec& spec) const override;
  [[nodiscard]] Settings derivedSettings() const override;
  void addOwnControls(Controls& controls) override;
  void addBallControls(Controls& controls, const Ball& ball);
  void select(std::size_t ball);
  Warnings start(Scene scene);
  [[nodiscard]] std::vector<Ball> ballsNow() const;
  bool replaceBalls(const std::vector<Ball>& balls);
  [[nodiscard]] EditorOverlay overlay() const;
  bool catchUp();

  const Host* host_;
  Scene original_;
  Scene scene_;
  bool edited_ =
      false;  ///< Whether the balls, the walls or gravity are no longer those of `original_`.
  bool unsaved_ = false;
  std::optional<std::size_t> selectedWall_;
  std::optional<WallHold> wallHold_;
  Rect extent_;  ///< The scene at its start. The sliders of walls follow this, so that they hold
                 ///< still.
  std::unique_ptr<Experiment> experiment_;  ///< On the heap, since the recording points into it.
  std::unique_ptr<Recording> recording_;
  double goal_ = 0;  ///< The time to show; a slow scene lags behind it.
  std::optional<std::size_t> selected_;
  Ball whenSelected_;  ///< The ranges of the sliders follow this, so that they hold still.
  std::optional<Hold> hold_;
  TimeLeft timeLeft_;
  std::optional<std::string> longWait_;  ///< An estimate, while the scene is far too slow to play.
};

}  // namespace locus
