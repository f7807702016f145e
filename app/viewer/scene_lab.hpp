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

/// A many-ball scene, played in real time. An edit changes its start. Only moving a ball while the
/// scene is under way makes the present moment the new start.
class SceneLab final : public Lab {
public:
  /// Refuses an invalid scene.
  SceneLab(const Scene& scene, const Host& host);

  [[nodiscard]] Warnings warnings() const override;
  bool deselect() override;

  [[nodiscard]] const WorldRun& run() const { return *run_; }

  [[nodiscard]] std::optional<std::size_t> selected() const { return selected_; }
  /// The selected ball as it is now.
  [[nodiscard]] std::optional<Ball> selectedBall() const;
  /// Changes the selected ball as it is at the start.
  void changeSelected(const std::function<void(Ball&)>& change);
  /// Gives it this motion now.
  void moveSelected(const Motion& motion);
  void removeSelected();
  /// Puts a new ball where there is room, and selects it.
  void addBall();

  /// Pauses, and makes for `time` over the next calls of `advance`.
  void scrub(double time);
  [[nodiscard]] Cursor cursor() const override { return {.time = goal_}; }

  void setPlaying(bool playing) override;
  bool advance(double seconds) override;
  void step(Direction direction) override;
  void restart() override;

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] Subject subject() const override { return Subject::Run; }

  [[nodiscard]] Figures sideFigures() const override;

  /// The tip of the selected ball's arrow, any ball, a wall or one of its ends, or on cloth the
  /// aim.
  bool grab(Vec2 point, double slack) override;
  void drag(Vec2 point) override;
  void release() override {
    hold_.reset();
    wallHold_.reset();
    isAiming_ = false;
  }

  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::string prompt() const override;
  [[nodiscard]] std::string description() const override;
  [[nodiscard]] Settings shownSettings() const override;
  void writeCsv(TextSink& out) const override;
  [[nodiscard]] std::optional<std::string> command() const override;
  [[nodiscard]] std::string provenance() const override;

private:
  struct Hold {
    Vec2 Motion::* part;
    Vec2 grip;  ///< From the ball's centre, or its arrow's tip, to the pointer.
    EditorOverlay overlay;
  };

  struct WallHold {
    Vec2 Segment::* end;  ///< Null for the whole wall.
    Vec2 grip;            ///< From the wall's `from` to the pointer.
    Rect framing;
  };

  Warnings adopt(const Scene& scene) override;
  void pointAt(const Settings& settings) override;
  void moveTo(const Cursor& cursor) override { scrub(cursor.time.value_or(0)); }
  /// Pauses on the start of an edited scene, or throws Error.
  void replaceScene(Scene changed);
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
  void addStrokeControls(Controls& controls);
  /// The ball that a cue strikes: the named striker, or else the first.
  [[nodiscard]] std::size_t striker() const {
    return experiment_->sweep ? experiment_->sweep->striker : 0;
  }
  void changeStroke(const std::function<void(Stroke&)>& change);
  void aimAt(Vec2 point);
  /// Moves the balls over to that table, and makes them its own.
  void changeTable(std::string_view name);
  void select(std::size_t ball);
  /// The scene with each crowd written out as its balls, so that one of them can be edited.
  [[nodiscard]] Scene withSingleBalls() const;
  void restoreFirstStarts();
  [[nodiscard]] EditorOverlay overlay() const;
  bool catchUp();

  const Host* host_;
  bool edited_ =
      false;  ///< Whether the balls, the walls or gravity are no longer the original ones.
  std::optional<std::size_t> selectedWall_;
  std::optional<WallHold> wallHold_;
  /// The scene as it opened. The sliders of walls follow this, so that they hold still.
  Rect extent_;
  std::unique_ptr<Experiment> experiment_;  ///< On the heap, since the run points into it.
  std::unique_ptr<WorldRun> run_;
  std::shared_ptr<const TableLoci> loci_;
  bool isAiming_ = false;
  double goal_ = 0;  ///< The time to show; a slow scene lags behind it.
  std::optional<std::size_t> selected_;
  Ball whenSelected_;  ///< The ranges of the sliders follow this, so that they hold still.
  std::optional<Hold> hold_;
  TimeLeft timeLeft_;
  std::optional<std::string> longWait_;  ///< An estimate, while the scene is far too slow to play.
};

}  // namespace locus
