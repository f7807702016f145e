// Selecting, dragging and editing the balls of a many-ball scene.

#include <algorithm>
#include <array>

#include "app/viewer/scene_lab.hpp"
#include "core/base/text.hpp"
#include "core/picture/figures/table_drawing.hpp"
#include "core/scene/resolve/crowd.hpp"
#include "core/scene/settings/setting_lists.hpp"

namespace locus {
namespace {

Ball& ballIn(Member& member) {
  return std::get<Ball>(member.content);
}

/// Stops a fixed ball, and brings a free one inside the box.
void settle(Ball& ball, const std::optional<Rect>& room) {
  // A scene file holds neither.
  ball.start.angle = 0;
  ball.start.rolling = {};
  if (ball.fixed) {
    ball.start = {ball.start.position, {}};
  } else if (room) {
    ball.start.position = room->grown(-ball.radius).clamp(ball.start.position);
  }
}

}  // namespace

bool SceneLab::deselect() {
  const bool any = selected_ || selectedWall_;
  selected_ = selectedWall_ = std::nullopt;
  release();
  return any;
}

void SceneLab::select(std::size_t ball) {
  selected_ = ball;
  whenSelected_ = selectedBall().value_or(Ball{});
}

std::optional<Ball> SceneLab::selectedBall() const {
  if (!selected_) return std::nullopt;
  Ball ball = run_->world().balls[*selected_];
  ball.start = run_->motions()[*selected_];
  return ball;
}

Scene SceneLab::withSingleBalls() const {
  Scene scene = chosen();
  const std::vector<Ball>& balls = run_->world().balls;
  scene.members.resize(balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) {
    Ball ball = balls[i];
    ball.start.rolling = {};
    scene.members[i] = {ball, "", scene.members[i].firstStart.value_or(ball.start)};
  }
  return scene;
}

void SceneLab::replaceScene(Scene changed) {
  if (changed.members.empty()) fail("a scene needs at least one ball");
  take(std::move(changed));
  setPlaying(false);
}

void SceneLab::changeSelected(const std::function<void(Ball&)>& change) {
  if (!selected_) return;
  Scene changed = withSingleBalls();
  Ball& ball = ballIn(changed.members[*selected_]);
  change(ball);
  settle(ball, run_->world().room());
  replaceScene(std::move(changed));
}

void SceneLab::moveSelected(const Motion& motion) {
  if (!selected_) return;
  const double time = run_->time();
  Scene changed = withSingleBalls();
  for (std::size_t i = 0; i < changed.members.size(); ++i) {
    Ball& ball = ballIn(changed.members[i]);
    std::optional<Motion>& first = changed.members[i].firstStart;
    // An edit of the first start is the user's own, and "Original start" must keep it.
    const bool editsFirst = time == 0 && first == ball.start;
    // A ball that has dropped is put back where it started.
    const std::optional<TableShot>& shot = run_->tableShot();
    const bool hasDropped = shot && shot->pockets[i] && shot->paths[i].back().begins() <= time;
    if (i != *selected_ && time == 0) continue;
    ball.start = i == *selected_ ? motion
                 : hasDropped    ? Motion{ball.start.position, {}}
                                 : run_->motions()[i];
    settle(ball, run_->world().room());
    if (editsFirst) first = ball.start;
  }
  replaceScene(std::move(changed));
  if (time > 0)
    setNotice(
        tr("The scene now starts from what was time {time}. Undo or “Original start” goes back.",
           rough(time, 4)));
}

void SceneLab::restoreFirstStarts() {
  Scene changed = withSingleBalls();
  for (Member& member : changed.members) {
    ballIn(member).start = member.firstStart.value_or(Motion{});
    settle(ballIn(member), run_->world().room());
  }
  replaceScene(std::move(changed));
}

void SceneLab::removeSelected() {
  if (!selected_) return;
  Scene changed = withSingleBalls();
  // The later balls get new numbers, but must keep the styles that went with the old ones.
  for (std::size_t i = *selected_ + 1; i < changed.members.size(); ++i) {
    Ball& ball = ballIn(changed.members[i]);
    ball.style = styleOf(ball, i);
  }
  changed.members.erase(changed.members.begin() + static_cast<std::ptrdiff_t>(*selected_));
  replaceScene(std::move(changed));
}

void SceneLab::addBall() {
  const std::vector<Ball>& balls = run_->world().balls;
  const std::size_t number = balls.size();
  const Ball like = selectedBall().value_or(balls.front());
  const Crowd one{.count = 1,
                  .seed = number,
                  .radius = {like.radius, like.radius},
                  .mass = {like.mass, like.mass}};
  Scene changed = withSingleBalls();
  Ball added;
  try {
    const Rect room = run_->world().room().value_or(extent_.grown(2 * like.radius));
    added = placeCrowd(one, room, PlacedBalls(balls), run_->world().walls, "").front();
  } catch (const Error&) {
    fail("there is no room for another ball of this size");
  }
  std::array<std::size_t, styleCount> uses{};
  for (std::size_t i = 0; i < number; ++i) ++uses.at(styleOf(balls[i], i));
  added.style = std::ranges::min_element(uses) - uses.begin();
  changed.members.push_back({added, "", added.start});
  replaceScene(std::move(changed));
  select(number);
}

bool SceneLab::grab(Vec2 point, double slack) {
  if (!allows(settings(), ControlGroup::Edit) || hidesAnswer(settings())) return false;
  const double arrowTime = arrowTimeFor(*run_);
  const auto hold = [&](Vec2 Motion::* part, Vec2 grip) {
    setPlaying(false);
    hold_ = Hold{part, grip, {selected_, framingOf(*run_), arrowTime}};
    return true;
  };
  if (const std::optional<Ball> ball = selectedBall()) {
    // The tip of a short arrow would cover the ball, which could then not be moved.
    const Vec2 centre = ball->start.position;
    const Vec2 tip = ball->start.after(arrowTime).position;
    const double reach = 2 * slack;
    if (length(tip - centre) > reach && length(tip - point) < lesser(reach, length(centre - point)))
      return hold(&Motion::velocity, point - tip);
  }
  deselect();
  double nearest = infinity;
  for (std::size_t i = 0; i < run_->motions().size(); ++i) {
    const double distance = length(run_->motions()[i].position - point);
    if (distance > run_->world().balls[i].radius + slack || distance > nearest) continue;
    nearest = distance;
    select(i);
  }
  if (selected_) return hold(&Motion::position, point - run_->motions()[*selected_].position);
  if (grabWall(point, slack)) return true;
  isAiming_ = hasBed(run_->world()) && run_->world().room().value_or(Rect{}).contains(point) &&
              !run_->world().balls[striker()].fixed;
  return isAiming_;
}

void SceneLab::drag(Vec2 point) {
  if (wallHold_) dragWall(point);
  if (isAiming_) aimAt(point);
  if (!hold_ || !selected_) return;
  Motion motion = run_->motions()[*selected_];
  Vec2 value = point - hold_->grip;
  if (hold_->part == &Motion::velocity)
    value = (value - motion.position) / hold_->overlay.arrowTime;
  if (hold_->part == &Motion::velocity && loci_ && selected_ == striker())
    return changeStroke([&](Stroke& stroke) {
      stroke = {heading(value), length(value), stroke.roll, stroke.spin};
    });
  // Five digits are finer than a pointer, and keep a saved file readable.
  motion.*hold_->part = {rounded(value.x, 5), rounded(value.y, 5)};
  moveSelected(motion);
}

}  // namespace locus
