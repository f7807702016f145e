#include "core/lab/cloth.hpp"
#include "core/lab/explanation.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {
namespace {

/// The same for every offset, so that the sweep plays against a still background. The loci are
/// straight once the balls part, so their far ends are given up for larger balls.
Rect framing(const Sweep& sweep, Frame frame) {
  const Setup& setup = sweep.setup;
  const double reach = setup.reach();
  const double travel = greater(setup.speed * sweep.dots.duration - setup.distance, 4 * reach);
  const double half = greater(0.28 * travel, 1.3 * reach + setup.striker.radius);
  const double behind = setup.distance + setup.striker.radius + 0.2 * reach;
  // On cloth the curves are the point, and backspin brings the striker back.
  if (frame == Frame::Lab && setup.cloth)
    return {{-behind, -1.4 * half}, {0.55 * travel, 1.4 * half}};
  if (frame == Frame::Lab) return {{-behind, -half}, {0.55 * travel, half}};
  return {{-behind, -0.8 * half}, {behind, 0.8 * half}};
}

/// A shot that is played in time keeps both balls in view from its start to its end.
Rect framingInTime(const Sweep& sweep, Frame frame, double offset) {
  Rect bounds = framing(sweep, frame);
  for (const Snapshot& inLab : Trajectory(sweep.setup, offset).at(sweep.dots.timesWithEnd())) {
    constexpr double margin = 1.3;  // In radii.
    const Snapshot moment = seenFrom(frame, sweep.setup, inLab);
    bounds.include(Rect::around(moment.striker.position, margin * sweep.setup.striker.radius));
    bounds.include(Rect::around(moment.target.position, margin * sweep.setup.target.radius));
  }
  return bounds;
}

std::string angleEntry(const std::string& ball, std::optional<Angle> angle) {
  return ball + "  " + (angle ? degreesLabel(*angle, shownDecimals) : "at rest");
}

void writeReadout(Canvas& canvas, Rect& room, const SweepResults& results, const Shot& shot,
                  const Cursor& cursor, const Appearance& look) {
  const Theme& theme = canvas.theme();
  const Directions seen = directionsIn(look.frame, results.setup(), shot);
  std::string note = (seen.separation ? "separation" : "no separation") + frameLabel(look.frame);
  note += " at offset " + numberLabel(shot.offset, 6);
  if (cursor.time) note += " · time " + numberLabel(*cursor.time);

  std::vector<LegendEntry> entries{
      {angleEntry("striker", seen.striker), theme.striker, Marker::Disc},
      {angleEntry("target", seen.target), theme.target, Marker::Diamond}};
  if (look.showCentre) entries.push_back({"centre of mass", theme.tool, Marker::Disc});
  headline(canvas, room, {shot.separation() ? theme.accent : theme.ink, TextStyle::huge},
           separationLabel(look.frame, results.setup(), shot), note, entries);
  std::string remark = whyNotRightAngle(results.setup(), shot).value_or("");
  if (look.frame != Frame::Lab && shot.separation()) {
    remark = "Here the balls always part back to back. In the lab they part at " +
             separationLabel(Frame::Lab, results.setup(), shot);
  }
  if (results.setup().cloth)
    bottomLine(canvas, room, {theme.tool}, whatTheClothDoes(results.setup(), shot).value_or(""));
  bottomLine(canvas, room, {look.frame == Frame::Lab ? theme.accent : theme.muted}, remark);
}

void drawLineOfCentres(Canvas& canvas, SceneView& view, const Setup& setup, const Snapshot& hit) {
  const Vec2 normal = unit(hit.striker.position - hit.target.position);
  const Vec2 end = hit.striker.position + normal * (setup.striker.radius + 0.55 * setup.reach());
  view.line({canvas.theme().ink.faded(0.8), 1.3, Dash::Dashed},
            {end, hit.target.position - normal * setup.target.radius});
  canvas.labelBeside({canvas.theme().muted, TextStyle::small}, "line of centres", view.toPixel(end),
                     {-0.3, normal.y < 0 ? 1.0 : -1.0});
}

void drawBalls(SceneView& view, const Theme& theme, const Setup& setup, const Snapshot& moment) {
  view.ball(theme.target, moment.target.position, setup.target.radius);
  view.ball(theme.striker, moment.striker.position, setup.striker.radius);
  if (!setup.material.hasFriction() && setup.striker.spin == 0 && setup.target.spin == 0) return;
  view.spoke(theme.ink, moment.target.position, setup.target.radius, moment.target.angle);
  view.spoke(theme.ink, moment.striker.position, setup.striker.radius, moment.striker.angle);
}

/// The straight line that the striker ends on, from where it begins to roll.
void drawFinalDirection(Canvas& canvas, SceneView& view, const Setup& setup, const Shot& shot,
                        double now) {
  const std::optional<Touch> touch = firstTouch(setup, shot.offset);
  const std::optional<Angle> last = shot.onCloth.strikerAngle;
  if (!touch || !last ||
      apart(*last, shot.strikerAngle().value_or(*last + rightAngle)).degrees() < 1)
    return;
  const ClothPath path = pathsOnCloth(setup, afterRigidHit(setup, shot.offset, *touch))[0];
  if (now < path.rollsAt()) return;
  const Vec2 start = path.onceRolling().position;
  view.ghost(canvas.theme().tool, start, setup.striker.radius);
  view.line({canvas.theme().tool, 1.6, Dash::Dashed},
            {start, start + last->direction() * (20 * setup.reach())});
  canvas.labelBeside({canvas.theme().tool}, "rolls at " + degreesLabel(*last, 1),
                     view.toPixel(start),
                     Viewport::flip(perpendicular(last->direction())) *
                         std::copysign(1, last->radians()) * (abs(last->degrees()) < 90 ? -1 : 1));
}

void drawVelocities(SceneView& view, const Theme& theme, const Setup& setup,
                    const Snapshot& moment) {
  const double lookAhead = 2.2 * setup.reach() / setup.speed;
  for (const Motion& ball : {moment.striker, moment.target}) {
    view.arrow({theme.ink, 3}, ball.position, ball.after(lookAhead).position);
  }
}

}  // namespace

Picture shotFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  const auto seenAt = [&](double time) {
    return seenFrom(look.frame, setup, Trajectory(setup, cursor.offset).at(time));
  };
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(setup));
  writeReadout(canvas, room, results, shot, cursor, look);
  const Vec2 contact{look.frame == Frame::Lab ? -setup.target.radius : 0, 0};
  const Rect bounds = cursor.time ? framingInTime(results.sweep(), look.frame, cursor.offset)
                                  : framing(results.sweep(), look.frame);
  SceneView view(canvas, room, bounds, look.camera, contact);

  std::vector<double> times = results.sweep().dots.times();
  std::erase_if(times, [&](double time) { return time > cursor.time.value_or(infinity); });
  Loci loci;
  loci.add(look.frame, setup, Trajectory(setup, cursor.offset).at(times));
  if (look.showCentre) view.locus({theme.tool}, 2, loci.centre);

  const double contactTime = shot.contactTime.value_or(0);
  const double begins = middleOfHit(setup, shot) - contactTime / 2;
  const Snapshot start = seenAt(0);
  const Snapshot hit = seenAt(begins + contactTime / 2);
  const Snapshot shown = cursor.time ? seenAt(*cursor.time) : hit;

  view.ghost(theme.striker, start.striker.position, setup.striker.radius);
  view.ghost(theme.target, start.target.position, setup.target.radius);
  drawBalls(view, theme, setup, shown);
  view.locus(BallStyle::target(theme), 3.6, loci.target);
  view.locus(BallStyle::striker(theme), 3.6, loci.striker);
  if (look.showCentre) view.centreOfMass(centreOfMass(setup, shown).position);
  if (cursor.time) drawVelocities(view, theme, setup, shown);

  const double now = cursor.time.value_or(infinity);
  const bool parted = now > begins + contactTime;
  if (shot.separation() && parted && look.frame == Frame::Lab) {
    const Snapshot after = seenAt(begins + contactTime + setup.reach() / setup.speed);
    view.angles(setup.cloth
                    ? hit.striker.position
                    : crossing(after.striker, after.target, hit.striker.position, setup.reach()),
                {}, heading(shot.strikerVelocity), heading(shot.targetVelocity), shownDecimals);
  }
  if (setup.cloth && look.frame == Frame::Lab) drawFinalDirection(canvas, view, setup, shot, now);
  if (shot.outcome != Outcome::Miss && now >= begins) {
    drawLineOfCentres(canvas, view, setup, parted ? hit : shown);
  }
  return canvas.finish();
}

}  // namespace locus
