#include <fmt/format.h>

#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/guesses.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/shot/encounters/impulse.hpp"
#include "core/shot/explanation.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

std::string angleEntry(const std::string& ball, std::optional<Angle> angle) {
  return ball + "  " + (angle ? degreesLabel(*angle, shownDecimals) : tr("at rest"));
}

void writeHeadline(Canvas& canvas, Rect& room, const Sweep& sweep, const Shot& shot,
                   const Cursor& cursor, const Appearance& look) {
  const Theme& theme = canvas.theme();
  const bool answered = look.shows(Part::Answer);
  const Directions seen = directionsIn(look.frame, sweep.setup, shot);
  const bool parts = seen.separation || !answered;
  const std::string at = shotLabel(shot.offset, look);
  std::string note =
      look.frame == Frame::Lab
          ? tr(parts ? translatable("separation at {shot}")
                     : translatable("no separation at {shot}"),
               at)
          : tr(parts ? translatable("separation in the centre-of-mass frame at {shot}")
                     : translatable("no separation in the centre-of-mass frame at {shot}"),
               at);
  if (cursor.time)
    note += " · " + tr("time {time}", quantityLabel(*cursor.time, look.units, Dimension::Time));
  // Joined balls swing round each other, so neither keeps a direction.
  const bool hasAngles = answered && shot.outcome != Outcome::Stuck;
  std::vector<LegendEntry> entries{
      {hasAngles ? angleEntry(tr(look.names.striker), seen.striker) : tr(look.names.striker),
       theme.striker, Marker::Disc},
      {hasAngles ? angleEntry(tr(look.names.target), seen.target) : tr(look.names.target),
       theme.target, Marker::Diamond}};
  if (look.showCentre) entries.push_back({tr("centre of mass"), theme.tool, Marker::Disc});
  headline(canvas, room,
           {shot.separation() || !answered ? theme.accent : theme.ink, TextStyle::huge},
           answered ? separationLabel(look.frame, sweep.setup, shot) : "?", note, entries);
}

void writeRemarks(Canvas& canvas, Rect& room, const Sweep& sweep, const Shot& shot,
                  const Appearance& look) {
  const Theme& theme = canvas.theme();
  const Setup& setup = sweep.setup;
  const bool answered = look.shows(Part::Answer);
  std::string remark = whyNotRightAngle(setup, shot).value_or("");
  if (look.frame != Frame::Lab && shot.separation())
    remark = tr("Here the balls always part back to back. In the lab they part at {angle}",
                separationLabel(Frame::Lab, setup, shot));
  if (shot.outcome == Outcome::Stuck) remark = stuckLabel(setup, shot, look.units);
  if (setup.cloth)
    bottomLine(canvas, room, {theme.tool},
               answered ? whatTheClothDoes(setup, shot).value_or("") : "");
  bottomLine(canvas, room, {look.frame == Frame::Lab ? theme.accent : theme.muted},
             answered ? remark : "");
  if (!answered) return;
  if (const std::optional<std::string> miss = missOfGuesses(setup, shot, look))
    bottomLine(canvas, room, {theme.ink}, *miss);
  for (const Comparison& other : sweep.comparisons) {
    const Shot compared =
        ShotSimulator(other.sweep.setup).simulate(other.offset.value_or(shot.offset));
    bottomLine(canvas, room, {theme.muted},
               tr("Faint, with {case}: {angle}", other.label,
                  separationLabel(look.frame, other.sweep.setup, compared)));
  }
}

void drawLineOfCentres(Canvas& canvas, SceneView& view, const Setup& setup, const Snapshot& hit) {
  const Vec2 normal = unit(hit.striker.position - hit.target.position);
  const Vec2 end = hit.striker.position + normal * (setup.striker.radius + 0.55 * setup.reach());
  view.line({canvas.theme().ink.faded(0.8), 1.3, Dash::Dashed},
            {end, hit.target.position - normal * setup.target.radius});
  if (view.isCramped()) return;
  canvas.labelBeside({canvas.theme().muted, TextStyle::small}, tr("line of centres"),
                     view.toPixel(end), {-0.3, normal.y < 0 ? 1.0 : -1.0});
}

void drawBalls(SceneView& view, const Theme& theme, const Setup& setup, const Snapshot& moment) {
  view.ball(theme.target, moment.target.position, setup.target.radius, weightsOf(setup).y);
  view.ball(theme.striker, moment.striker.position, setup.striker.radius, weightsOf(setup).x);
  if (!setup.hasRotation()) return;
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
  const TablePath path =
      playOnTable(setup, afterRigidHit(setup, shot.offset, *touch)).paths[0].front();
  if (now < touch->time + path.rollsAt()) return;
  const Vec2 start = path.onceRolling().position;
  view.ghost(canvas.theme().tool, start, setup.striker.radius);
  view.line({canvas.theme().tool, 1.6, Dash::Dashed},
            {start, start + last->direction() * (20 * setup.reach())});
  if (view.isCramped()) return;
  canvas.labelBeside({canvas.theme().tool}, tr("rolls at {angle}", degreesLabel(*last, 1)),
                     view.toPixel(start),
                     Viewport::flip(perpendicular(last->direction())) *
                         std::copysign(1, last->radians()) * (abs(last->degrees()) < 90 ? -1 : 1));
}

void drawVelocity(SceneView& view, const Pen& pen, const Setup& setup, const Motion& ball,
                  const Units& units, bool before = false) {
  const double speed = length(ball.velocity);
  if (speed < headOnOffset * setup.speed) return;
  view.labelledArrow(
      pen, ball.position, ball.after(arrowTimeFor(setup)).position,
      before ? tr("speed {speed} before", quantityLabel(speed, units, Dimension::Speed, 3))
             : speedLabel(speed, units));
}

/// The dots up to time `until`.
Loci lociOf(const Sweep& sweep, Frame frame, double offset, double until) {
  std::vector<double> times = sweep.dots.times();
  std::erase_if(times, [&](double time) { return time > until; });
  Loci loci;
  loci.add(frame, sweep.setup, Trajectory(sweep.setup, offset).at(times));
  return loci;
}

/// Returns the loci of each.
std::vector<Loci> drawComparisons(SceneView& view, const Theme& theme, const Sweep& sweep,
                                  const Cursor& cursor, Frame frame) {
  std::vector<Loci> all;
  for (const Comparison& other : sweep.comparisons) {
    const Setup& setup = other.sweep.setup;
    const double offset = other.offset.value_or(cursor.offset);
    const Loci& loci =
        all.emplace_back(lociOf(other.sweep, frame, offset, cursor.time.value_or(infinity)));
    const Color striker = theme.striker.faded(comparedOpacity);
    const Color target = theme.target.faded(comparedOpacity);
    view.locus({striker, Marker::Disc}, 2.6, loci.striker);
    view.locus({target, Marker::Diamond}, 2.6, loci.target);
    const Snapshot shown =
        seenFrom(frame, setup,
                 Trajectory(setup, offset).at(cursor.time.value_or(meetingTime(setup, offset))));
    view.ghost(striker, shown.striker.position, setup.striker.radius);
    view.ghost(target, shown.target.position, setup.target.radius);
  }
  return all;
}

void drawGreatestDeflection(Canvas& canvas, SceneView& view, const Setup& setup, const Shot& shot,
                            Vec2 vertex) {
  const std::optional<Angle> greatest = greatestDeflection(setup);
  if (!greatest) return;
  const Vec2 way = (*greatest * (shot.offset < 0 ? -1 : 1)).direction();
  const Vec2 end = vertex + way * (0.52 *
                                   lesser(view.viewport().area.width(),
                                          view.viewport().area.height() / abs(way.y) * 0.7) /
                                   view.viewport().scale);
  view.line({canvas.theme().tool, 1.6, Dash::Dashed}, {vertex, end});
  canvas.labelBeside({canvas.theme().tool, TextStyle::small},
                     tr(view.isCramped() ? translatable("at most {angle}")
                                         : translatable("greatest deflection {angle}"),
                        degreesLabel(*greatest, 2)),
                     view.toPixel(end), {-0.3, way.y < 0 ? 1.0 : -1.0});
}

/// The straight lines that a force at a distance bends the paths between, and the least distance
/// between the balls. Returns where the outgoing lines cross.
Vec2 drawAsymptotes(Canvas& canvas, SceneView& view, const Setup& setup, const Shot& shot,
                    const Appearance& look) {
  const Trajectory trajectory(setup, shot.offset);
  const double closest = meetingTime(setup, shot.offset);
  const double far = 12 * setup.distance / setup.closingSpeed();
  const Snapshot turning = seenFrom(look.frame, setup, trajectory.at(closest));
  const auto lineOf = [&](Snapshot balls, Vec2 striker, Vec2 target) {
    balls.striker.velocity = striker;
    balls.target.velocity = target;
    return seenFrom(look.frame, setup, balls);
  };
  const Snapshot before =
      lineOf(trajectory.at(closest - far), {setup.speed, 0}, setup.targetVelocity);
  const Snapshot after =
      lineOf(trajectory.at(closest + far), shot.strikerVelocity, shot.targetVelocity);
  const Vec2 vertex =
      crossing(after.striker, after.target, turning.striker.position, 2 * setup.distance);
  if (!look.shows(Part::LineOfCentres)) return vertex;
  const Theme& theme = canvas.theme();
  const auto draw = [&](Color color, const Motion& ball, Vec2 near, double way) {
    const Vec2 along = unit(ball.velocity) * way;
    if (ball.velocity != Vec2{})
      view.line({color.faded(0.8), 1.3, Dash::Dashed},
                {ball.position, ball.position + along * (dot(near - ball.position, along) +
                                                         shot.closestApproach)});
  };
  draw(theme.striker, before.striker, turning.striker.position, 1);
  draw(theme.striker, after.striker, turning.striker.position, -1);
  draw(theme.target, after.target, turning.target.position, -1);
  view.line({theme.ink, 2}, {turning.striker.position, turning.target.position});
  canvas.labelBeside(
      {theme.ink, TextStyle::small},
      tr("closest {length}", quantityLabel(shot.closestApproach, look.units, Dimension::Length, 3)),
      view.toPixel((turning.striker.position + turning.target.position) / 2),
      {-1, shot.offset < 0 ? -1.0 : 1.0});
  return vertex;
}

/// The angles and lines that are drawn over a hit, as far as the shot has gone by `now`.
void drawConstruction(Canvas& canvas, SceneView& view, const Setup& setup, const Shot& shot,
                      double now, const Appearance& look) {
  if (setup.material.actsAtDistance()) {
    if (now <= meetingTime(setup, shot.offset)) return;
    const Vec2 vertex = drawAsymptotes(canvas, view, setup, shot, look);
    if (shot.separation() && look.frame == Frame::Lab && look.shows(Part::Angles))
      view.angles(vertex, {}, heading(shot.strikerVelocity), heading(shot.targetVelocity),
                  shownDecimals);
    return;
  }
  const Trajectory trajectory(setup, shot.offset);
  const auto seenAt = [&](double time) { return seenFrom(look.frame, setup, trajectory.at(time)); };
  const double begins = meetingTime(setup, shot.offset);
  const double ends = begins + shot.contactTime.value_or(0);
  const Snapshot hit = seenAt(middleOfHit(setup, shot));
  if (shot.separation() && now > ends && look.frame == Frame::Lab) {
    const Snapshot after = seenAt(ends + setup.reach() / setup.closingSpeed());
    const Vec2 vertex = setup.material.isRigid() ? hit.striker.position
                                                 : crossing(after.striker, after.target,
                                                            hit.striker.position, setup.reach());
    if (look.shows(Part::Angles))
      view.angles(vertex, {}, heading(shot.strikerVelocity), heading(shot.targetVelocity),
                  shownDecimals);
    if (look.shows(Part::Theory)) drawGreatestDeflection(canvas, view, setup, shot, vertex);
  }
  if (setup.cloth && look.frame == Frame::Lab && look.shows(Part::Angles))
    drawFinalDirection(canvas, view, setup, shot, now);
  if (shot.outcome != Outcome::Miss && now >= begins && look.shows(Part::LineOfCentres))
    drawLineOfCentres(canvas, view, setup, now > ends ? hit : seenAt(now));
}

void drawArrowsAndNames(SceneView& view, const Theme& theme, const Setup& setup,
                        const Snapshot& shown, const Loci& loci, const Cursor& cursor,
                        const Appearance& look) {
  if (look.shows(Part::Arrows) && cursor.time) {
    for (const Motion& ball : {shown.striker, shown.target})
      drawVelocity(view, {theme.ink, 3}, setup, ball, look.units);
  } else if (look.shows(Part::Arrows) && look.frame == Frame::Lab) {
    drawVelocity(view, {theme.ink, 3}, setup, {{}, setup.targetVelocity}, look.units, true);
  }
  if (!look.shows(Part::Names) || look.names == BallNames{} || view.isCramped()) return;
  // The striker is named where it starts and the target along its locus, since the hit itself is
  // crowded with angles.
  const double side = cursor.offset < 0 ? -1 : 1;
  const Vec2 striker =
      cursor.time
          ? shown.striker.position
          : seenFrom(look.frame, setup, beforeTouch(setup, cursor.offset, 0)).striker.position;
  view.name(theme.striker, tr(look.names.striker), striker, setup.striker.radius, {0, -side});
  const Vec2 midway = cursor.time || loci.target.empty() ? shown.target.position
                                                         : loci.target[loci.target.size() / 2];
  const bool hasLeft = length(midway - shown.target.position) > setup.reach();
  view.name(theme.target, tr(look.names.target), hasLeft ? midway : shown.target.position,
            hasLeft ? 0 : setup.target.radius, {-0.6, -0.8 * side});
}

}  // namespace

/// The loci of one shot, and its angles.
Picture shotFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Sweep& sweep = results.sweep();
  const Setup& setup = sweep.setup;
  const Shot shot = results.shot(cursor.offset);
  const bool answered = look.shows(Part::Answer);
  const double meets = meetingTime(setup, cursor.offset);
  const double now = lesser(cursor.time.value_or(infinity), answered ? infinity : meets);

  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeadline(canvas, room, sweep, shot, cursor, look);
  writeRemarks(canvas, room, sweep, shot, look);
  const Rect bounds = look.framing              ? *look.framing
                      : cursor.time && answered ? framingInTime(sweep, look.frame, cursor.offset)
                                                : framingOf(sweep, look.frame);
  SceneView view(canvas, room, bounds, look.camera,
                 Vec2{look.frame == Frame::Lab ? -setup.target.radius : 0, 0});
  if (look.grid) view.grid();
  const std::vector<Loci> compared =
      answered ? drawComparisons(view, theme, sweep, cursor, look.frame) : std::vector<Loci>{};

  const Trajectory trajectory(setup, cursor.offset);
  const Snapshot start = seenFrom(look.frame, setup, trajectory.at(0));
  const Snapshot shown =
      seenFrom(look.frame, setup, trajectory.at(now < infinity ? now : middleOfHit(setup, shot)));
  const Loci loci = look.shows(Part::Dots) ? lociOf(sweep, look.frame, cursor.offset, now) : Loci{};
  if (look.showCentre) view.locus({theme.tool}, 2, loci.centre);
  view.ghost(theme.striker, start.striker.position, setup.striker.radius);
  view.ghost(theme.target, start.target.position, setup.target.radius);
  drawBalls(view, theme, setup, shown);
  view.locus(BallStyle::target(theme), 3.6, loci.target);
  view.locus(BallStyle::striker(theme), 3.6, loci.striker);
  if (look.showCentre) view.centreOfMass(centreOfMass(setup, shown).position);
  if (look.shows(Part::Scale))
    view.scaleBar(look.units,
                  look.shows(Part::Dots) ? std::optional(sweep.dots.interval) : std::nullopt);
  if (answered) drawConstruction(canvas, view, setup, shot, now, look);
  drawArrowsAndNames(view, theme, setup, shown, loci, cursor, look);
  if (look.frame == Frame::Lab) drawGuesses(canvas, view, setup, cursor.offset, look);
  for (std::size_t i = 0; i < compared.size(); ++i) {
    view.nameLocus(theme.striker, sweep.comparisons[i].label, compared[i].striker);
    view.nameLocus(theme.target, sweep.comparisons[i].label, compared[i].target);
  }
  return canvas.finish();
}

}  // namespace locus
