// Editing the walls and the gravity of a many-ball scene. Each edit runs the scene again from its
// start.

#include "app/viewer/scene_lab.hpp"
#include "core/base/text.hpp"
#include "core/math/random.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr std::array<std::pair<const char*, double Vec2::*>, 2> axes{
    {{"x", &Vec2::x}, {"y", &Vec2::y}}};

/// A slider for a coordinate reaches half the scene's size beyond each of its edges.
SliderRange across(const Rect& extent, double Vec2::* axis) {
  const double margin = extent.size().*axis / 2;
  return {{extent.min.*axis - margin, extent.max.*axis + margin}};
}

/// To four digits of the scene's size, which is finer than a pointer and keeps a saved file
/// readable.
Vec2 tidy(Vec2 point, const Rect& extent) {
  const double grain = length(extent.size()) / 2000;
  return {roundedTo(point.x, grain), roundedTo(point.y, grain)};
}

void checkLength(const Segment& wall) {
  if (length(wall.to - wall.from) < limits::smallest)
    fail("both ends of the wall are one point; a wall needs a length");
}

}  // namespace

void SceneLab::addWallControls(Controls& controls) {
  // Strong enough to cross the scene in a tenth of the run.
  const double strong = roundUp(
      greater(1.5 * length(original().gravity), 100 * extent_.height() / square(run_->duration())));
  for (const auto& [name, axis] : axes) {
    if (run_->world().table) break;
    controls.numberSlider(fmt::format("gravity-{}", name), tr("Gravity {axis}", name), Panel::Walls,
                          "the acceleration of every ball; y points up", chosen().gravity.*axis,
                          {{-strong, strong}}, anySign, [this, part = axis](double value) {
                            Scene changed = chosen();
                            changed.gravity.*part = value;
                            replaceScene(std::move(changed));
                          });
  }
  if (*settings().table == TableKind::None) addBoxControls(controls);
  const std::size_t walls = chosen().walls.segments.size();
  controls.textField(
      "wall", "Wall number", Panel::Walls, "drag a wall or one of its ends, or type its number",
      selectedWall_ ? std::to_string(*selectedWall_) : "", [this, walls](std::string_view text) {
        selectedWall_.reset();
        if (!trimmed(text).empty() && walls > 0)
          selectedWall_ =
              wholeNumberIn({0, static_cast<double>(walls - 1)}, trimmed(text), "--wall");
      });
  controls.back().enabled = walls > 0;
  controls.button("add-wall", "Add a wall", Panel::Walls, "put a straight wall where there is room",
                  [this] { addWall(); });
  controls.button("remove-wall", "Remove", Panel::Walls, "take the selected wall out of the scene",
                  [this] {
                    if (!selectedWall_) return;
                    Scene changed = chosen();
                    changed.walls.segments.erase(changed.walls.segments.begin() +
                                                 static_cast<std::ptrdiff_t>(*selectedWall_));
                    replaceScene(std::move(changed));
                  });
  controls.back().enabled = selectedWall_.has_value();
  if (selectedWall_) addSegmentControls(controls, *selectedWall_);
}

void SceneLab::addBoxControls(Controls& controls) {
  controls.toggle("box", "Box", Panel::Walls, "four walls around the scene",
                  chosen().walls.box.has_value(), [this](bool on) {
                    Scene changed = chosen();
                    Rect around = original().walls.box.value_or(framingOf(*run_));
                    for (const Ball& ball : run_->world().balls)
                      around.include(Rect::around(ball.start.position, ball.radius));
                    changed.walls.box = on ? std::optional(around) : std::nullopt;
                    for (Member& member : changed.members) {
                      // A crowd with no region of its own fills the box, and must stay
                      // where it is.
                      if (auto* crowd = std::get_if<Crowd>(&member.content);
                          crowd != nullptr && !crowd->region)
                        crowd->region = chosen().walls.box;
                    }
                    replaceScene(std::move(changed));
                  });
  if (!chosen().walls.box) return;
  const auto addSide = [&](const char* id, const std::string& label, Vec2 Rect::* corner,
                           double Vec2::* axis) {
    controls.numberSlider(id, label, Panel::Walls, "where this side of the box lies",
                          *chosen().walls.box.*corner.*axis, across(extent_, axis), anySign,
                          [this, corner, axis](double value) {
                            Scene changed = chosen();
                            Rect& box = *changed.walls.box;
                            box.*corner.*axis = value;
                            if (box.size().*axis <= 0)
                              fail("at {place} this side of the box would pass the opposite one",
                                   value);
                            replaceScene(std::move(changed));
                          });
  };
  addSide("box-left", tr("Left"), &Rect::min, &Vec2::x);
  addSide("box-right", tr("Right"), &Rect::max, &Vec2::x);
  addSide("box-bottom", tr("Bottom"), &Rect::min, &Vec2::y);
  addSide("box-top", tr("Top"), &Rect::max, &Vec2::y);
}

void SceneLab::addSegmentControls(Controls& controls, std::size_t wall) {
  for (const auto& [endName, end] :
       {std::pair{"From", &Segment::from}, std::pair{"To", &Segment::to}}) {
    for (const auto& [name, axis] : axes) {
      controls.numberSlider(fmt::format("wall-{}-{}", lowerCase(endName), name),
                            tr(endName).append(1, ' ').append(name), Panel::Walls,
                            "an end of the selected wall", chosen().walls.segments[wall].*end.*axis,
                            across(extent_, axis), anySign,
                            [this, wall, point = end, part = axis](double value) {
                              Scene changed = chosen();
                              changed.walls.segments[wall].*point.*part = value;
                              checkLength(changed.walls.segments[wall]);
                              replaceScene(std::move(changed));
                            });
    }
  }
}

void SceneLab::addWall() {
  if (chosen().walls.segments.size() == limits::wallSegments)
    fail("a scene can have at most {} walls", limits::wallSegments);
  constexpr int mostTries = 200;
  const Rect room = run_->world().room().value_or(extent_);
  Random random(chosen().walls.segments.size());
  const Vec2 half{room.width() / 6, -room.height() / 16};  // A gentle ramp.
  for (int tries = 0; tries < mostTries; ++tries) {
    const double x = random.between(room.min.x + half.x, room.max.x - half.x);
    const Vec2 centre{x, random.between(room.min.y - half.y, room.max.y + half.y)};
    const Segment wall{tidy(centre - half, extent_), tidy(centre + half, extent_)};
    const auto touches = [&](const Ball& ball) {
      return length(wall.nearestTo(ball.start.position) - ball.start.position) < ball.radius;
    };
    if (std::ranges::any_of(run_->world().balls, touches)) continue;
    Scene changed = chosen();
    changed.walls.segments.push_back(wall);
    replaceScene(std::move(changed));
    selectedWall_ = chosen().walls.segments.size() - 1;
    return;
  }
  fail("there is no room for a wall among these balls");
}

bool SceneLab::grabWall(Vec2 point, double slack) {
  const double reach = 2 * slack;
  double nearest = reach;
  for (std::size_t i = 0; i < chosen().walls.segments.size(); ++i) {
    const Segment& wall = chosen().walls.segments[i];
    const double distance = length(wall.nearestTo(point) - point);
    if (distance >= nearest) continue;
    nearest = distance;
    selectedWall_ = i;
    const auto end = wall.along(point) < 0.5 ? &Segment::from : &Segment::to;
    const bool atEnd = length(wall.*end - point) < reach;
    wallHold_ = WallHold{atEnd ? end : nullptr, point - wall.from, framingOf(*run_)};
  }
  if (selectedWall_) setPlaying(false);
  return selectedWall_.has_value();
}

void SceneLab::dragWall(Vec2 point) {
  if (!wallHold_ || !selectedWall_) return;
  Scene changed = chosen();
  Segment& wall = changed.walls.segments[*selectedWall_];
  if (wallHold_->end != nullptr) {
    wall.*wallHold_->end = tidy(point, extent_);
  } else {
    const Vec2 shift = tidy(point - wallHold_->grip - wall.from, extent_);
    wall.from += shift;
    wall.to += shift;
  }
  checkLength(wall);
  replaceScene(std::move(changed));
}

}  // namespace locus
