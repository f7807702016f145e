#include <fmt/format.h>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {

namespace {

/// A contact whose deepest overlap is under this fraction of the reach also gets a magnified view.
constexpr double leastVisibleOverlap = 0.08;

/// A zigzag between two pixels, with a fixed number of turns, so that it is seen to shorten.
Path springBetween(Vec2 from, Vec2 to, double halfWidth) {
  constexpr int corners = 12;
  constexpr double lead = 0.12;  // The straight share at each end.
  const Vec2 across = perpendicular(unit(to - from)) * halfWidth;
  const auto along = [&](double part) {
    return from + (to - from) * (lead + (1 - 2 * lead) * part);
  };
  Path path{from, along(0)};
  for (int i = 0; i < corners; ++i)
    path.push_back(along((i + 0.5) / corners) + across * (i % 2 == 0 ? 1 : -1));
  append(path, {along(1), to});
  return path;
}

/// The region that both balls cover.
void drawOverlap(Canvas& canvas, const SceneView& view, const Setup& setup, const Snapshot& balls) {
  const Vec2 apart = balls.target.position - balls.striker.position;
  const double distance = length(apart);
  if (distance >= setup.reach() || distance == 0) return;
  Path lens;
  const auto addArc = [&](Vec2 centre, double radius, double other, Vec2 towards) {
    const double cosine =
        (square(distance) + square(radius) - square(other)) / (2 * distance * radius);
    if (cosine >= 1) return;
    const Angle half = Angle::fromRadians(std::acos(greater(cosine, -1.0)));
    append(lens, arc(view.toPixel(centre), radius * view.viewport().scale, heading(towards) - half,
                     heading(towards) + half));
  };
  addArc(balls.striker.position, setup.striker.radius, setup.target.radius, apart);
  addArc(balls.target.position, setup.target.radius, setup.striker.radius, -apart);
  if (lens.size() > 2) canvas.polygon(canvas.theme().accent.faded(0.55), lens);
}

/// The two surfaces at the contact, with the line of centres level and the overlap stretched to be
/// seen.
void drawMagnified(Canvas& canvas, Rect room, double overlap, double deepest, double scaleOfBalls,
                   const Units& units) {
  const Theme& theme = canvas.theme();
  canvas.unclip();
  const double scale = 0.45 * room.width() / deepest;
  topLine(canvas, room, {theme.muted, TextStyle::small},
          tr("magnified {factor} times", numberLabel(scale / scaleOfBalls, 2)));
  canvas.clip(room);
  const Vec2 middle = room.centre();
  const double half = std::clamp(overlap * scale / 2, -room.width(), room.width());
  canvas.fill(theme.striker.faded(0.25), {room.min, {middle.x + half, room.max.y}});
  canvas.fill(theme.target.faded(0.25), {{middle.x - half, room.min.y}, room.max});
  if (half > 0)
    canvas.fill(theme.accent.faded(0.55),
                {{middle.x - half, room.min.y}, {middle.x + half, room.max.y}});
  canvas.line({theme.striker, 3}, {{middle.x + half, room.min.y}, {middle.x + half, room.max.y}});
  canvas.line({theme.target, 3}, {{middle.x - half, room.min.y}, {middle.x - half, room.max.y}});
  if (half <= 0) return;
  const Vec2 end{0.45 * room.width() - half, 0};
  canvas.line({theme.ink, 2.6}, springBetween(middle - end, middle + end, canvas.px(16)));
  canvas.label({theme.ink, TextStyle::small},
               tr("overlap {length}", quantityLabel(overlap, units, Dimension::Length, 3)),
               std::array{middle + Vec2{0, canvas.px(42)}});
}

/// What the contact exerts on the striker, and the most that it does in this shot. For rigid balls
/// it is the impulse.
struct Push {
  Vec2 onStriker;
  double largest = 0;
};

Push pushAt(const Setup& setup, const Shot& shot, const Trajectory& trajectory,
            const Snapshot& now) {
  const double begins = meetingTime(setup, shot.offset);
  if (setup.material.isRigid()) {
    const Vec2 impulse = setup.momentumOf(setup.striker, shot.strikerVelocity) -
                         setup.momentumOf(setup.striker, {setup.speed, 0});
    return {now.time >= begins ? impulse : Vec2{}, length(impulse)};
  }
  const auto forceIn = [](const Snapshot& balls) {
    const Vec2 normal = unit(balls.striker.position - balls.target.position);
    return normal * balls.force + perpendicular(normal) * balls.tangentialForce;
  };
  Push push{forceIn(now), greater(length(forceIn(now)), length(forceIn(trajectory.at(begins))))};
  const DotSpacing samples{shot.contactTime.value_or(0), shot.contactTime.value_or(1) / 24};
  std::vector<double> times = samples.interval > 0 ? samples.times() : std::vector<double>{};
  for (double& time : times) time += begins;
  for (const Snapshot& balls : trajectory.at(times))
    push.largest = greater(push.largest, length(forceIn(balls)));
  return push;
}

std::string lawInWords(const Setup& setup, const Shot& shot) {
  if (setup.material.actsAtDistance())
    return tr(
        "The nearer the balls, the stronger the force. The two forces are always equal and "
        "opposite.");
  if (shot.outcome == Outcome::Miss) return tr("The balls do not touch, so there is no force");
  if (setup.material.isRigid())
    return tr(
        "Rigid balls do not overlap: equal and opposite impulses act in an instant. Choose a "
        "spring to see a force.");
  return tr(
      "The deeper the overlap, the harder the spring pushes. The two forces are always equal and "
      "opposite.");
}

}  // namespace

/// The contact itself: the overlap, the spring and the two forces.
Picture closeUpFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  const bool rigid = setup.material.isRigid();
  const Trajectory trajectory(setup, cursor.offset);
  const Snapshot now = trajectory.at(cursor.time.value_or(middleOfHit(setup, shot)));
  const double overlap = setup.reach() - length(now.striker.position - now.target.position);
  const Push push = pushAt(setup, shot, trajectory, now);
  const std::string size = quantityLabel(length(push.onStriker), look.units,
                                         rigid ? Dimension::Momentum : Dimension::Force, 3);

  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(canvas, room, tr("The hit at {shot}", shotLabel(cursor.offset, look)));
  topLine(canvas, room, {theme.accent},
          (!setup.material.isSoft()
               ? ""
               : tr("overlap {length}", quantityLabel(overlap > 1e-12 * setup.reach() ? overlap : 0,
                                                      look.units, Dimension::Length, 3)) +
                     " · ") +
              (setup.material.actsAtDistance() ? tr("time since the closest approach")
                                               : tr("time since first touch")) +
              " " +
              quantityLabel(now.time - meetingTime(setup, cursor.offset), look.units,
                            Dimension::Time, 3));
  bottomLine(canvas, room, {theme.muted}, lawInWords(setup, shot));

  const double deepest = shot.maxOverlap.value_or(0);
  const bool magnifies = deepest > 0 && deepest < leastVisibleOverlap * setup.reach();
  const Rect inset = magnifies ? splitOff(canvas, room, 0.33, room.width() > room.height()) : room;
  // The view follows the centre of mass, so the balls stay in it however fast they move.
  const Snapshot balls = seenFrom(Frame::CentreOfMass, setup, now);
  const Snapshot touch =
      seenFrom(Frame::CentreOfMass, setup, trajectory.at(meetingTime(setup, cursor.offset)));
  Rect bounds = Rect::around(touch.striker.position, setup.striker.radius);
  bounds.include(Rect::around(touch.target.position, setup.target.radius));
  SceneView view(
      canvas, room,
      bounds.grown(0.22 * greater(setup.reach(), 3 * (shot.closestApproach - setup.reach()))),
      look.camera);
  if (look.grid) view.grid();
  view.ball(theme.target, balls.target.position, setup.target.radius, weightsOf(setup).y);
  view.ball(theme.striker, balls.striker.position, setup.striker.radius, weightsOf(setup).x);
  if (!setup.material.actsAtDistance()) drawOverlap(canvas, view, setup, balls);
  const Path centres{view.toPixel(balls.striker.position), view.toPixel(balls.target.position)};
  if (setup.material.isSoft() && overlap > 0)
    canvas.line({theme.ink, 2.6}, springBetween(centres[0], centres[1],
                                                0.07 * setup.reach() * view.viewport().scale));
  canvas.dots(theme.ink, Marker::Disc, canvas.px(4), centres);
  if (look.shows(Part::Scale)) view.scaleBar(look.units, std::nullopt);
  if (push.onStriker != Vec2{} && look.shows(Part::Arrows)) {
    const Vec2 arrow =
        push.onStriker * (0.6 * greater(setup.reach(), shot.closestApproach) / push.largest);
    const auto draw = [&](Color color, const std::string& name, Vec2 from, Vec2 along) {
      view.arrow({color, 6}, from, from + along);
      const Vec2 aside =
          Viewport::flip(perpendicular(unit(along))) * (arrow.x * arrow.y > 0 ? 1 : -1);
      canvas.labelBeside({color},
                         view.isCramped()
                             ? size
                             : tr(rigid ? translatable("impulse on the {ball}: {value}")
                                        : translatable("force on the {ball}: {value}"),
                                  name, size),
                         view.toPixel(from + along), aside);
    };
    draw(theme.striker, tr(look.names.striker), balls.striker.position, arrow);
    draw(theme.target, tr(look.names.target), balls.target.position, -arrow);
  }
  if (magnifies) drawMagnified(canvas, inset, overlap, deepest, view.viewport().scale, look.units);
  return canvas.finish();
}

}  // namespace locus
