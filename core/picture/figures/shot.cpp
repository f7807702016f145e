#include "core/lab/explanation.hpp"
#include "core/picture/figures.hpp"
#include "core/picture/page.hpp"
#include "core/picture/shot_loci.hpp"
#include "core/picture/stage.hpp"
#include "core/picture/wording.hpp"

namespace locus {
namespace {

/// The same for every offset, so that the sweep plays against a still background. The loci are
/// straight once the balls part, so their far ends are given up for larger balls.
Rect framing(const Sweep& sweep, Frame frame) {
  const Setup& setup = sweep.setup;
  const double reach = setup.reach();
  const double travel = greater(setup.speed * sweep.dotting.duration - setup.distance, 4 * reach);
  const double half = greater(0.28 * travel, 1.3 * reach + setup.striker.radius);
  const double behind = setup.distance + setup.striker.radius + 0.2 * reach;
  if (frame == Frame::Lab) return {{-behind, -half}, {0.55 * travel, half}};
  return {{-behind, -0.8 * half}, {behind, 0.8 * half}};
}

/// A shot that is played in time keeps both balls in view from its start to its end.
Rect framingInTime(const Sweep& sweep, Frame frame, double offset) {
  Rect bounds = framing(sweep, frame);
  for (const Moment& inLab : trace(sweep.setup, offset, sweep.dotting.timesWithEnd())) {
    constexpr double margin = 1.3;  // In radii.
    const Moment moment = seenFrom(frame, sweep.setup, inLab);
    bounds.include(Rect::around(moment.striker.position, margin * sweep.setup.striker.radius));
    bounds.include(Rect::around(moment.target.position, margin * sweep.setup.target.radius));
  }
  return bounds;
}

std::string angleEntry(const std::string& ball, std::optional<Angle> angle) {
  return ball + "  " + (angle ? degreesLabel(*angle, shownDecimals) : "at rest");
}

void writeReadout(Canvas& canvas, Rect& room, const Study& study, const Shot& shot,
                  const Cursor& cursor, const Appearance& look) {
  const Theme& theme = canvas.theme();
  const Directions seen = directionsIn(look.frame, study.setup(), shot);
  std::string note = (seen.separation ? "separation" : "no separation") + frameLabel(look.frame);
  note += " at offset " + numberLabel(shot.offset, 6);
  if (cursor.time) note += " · time " + numberLabel(*cursor.time);

  std::vector<LegendEntry> entries{
      {angleEntry("striker", seen.striker), theme.striker, Marker::Disc},
      {angleEntry("target", seen.target), theme.target, Marker::Diamond}};
  if (look.showCentre) entries.push_back({"centre of mass", theme.tool, Marker::Disc});
  headline(canvas, room, {shot.separation() ? theme.accent : theme.ink, Lettering::huge},
           separationLabel(look.frame, study.setup(), shot), note, entries);
  std::string remark = whyNotRightAngle(study.setup(), shot).value_or("");
  if (look.frame != Frame::Lab && shot.separation()) {
    remark = "Here the balls always part back to back. In the lab they part at " +
             separationLabel(Frame::Lab, study.setup(), shot);
  }
  bottomLine(canvas, room, {look.frame == Frame::Lab ? theme.accent : theme.muted}, remark);
}

void drawLineOfCentres(Canvas& canvas, Stage& stage, const Setup& setup, const Moment& hit) {
  const Vec2 normal = unit(hit.striker.position - hit.target.position);
  const Vec2 end = hit.striker.position + normal * (setup.striker.radius + 0.55 * setup.reach());
  stage.line({canvas.theme().ink.faded(0.8), 1.3, Dash::Dashed},
             {end, hit.target.position - normal * setup.target.radius});
  canvas.labelBeside({canvas.theme().muted, Lettering::small}, "line of centres",
                     stage.toPixel(end), {-0.3, normal.y < 0 ? 1.0 : -1.0});
}

void drawBalls(Stage& stage, const Theme& theme, const Setup& setup, const Moment& moment) {
  stage.ball(theme.target, moment.target.position, setup.target.radius);
  stage.ball(theme.striker, moment.striker.position, setup.striker.radius);
}

void drawVelocities(Stage& stage, const Theme& theme, const Setup& setup, const Moment& moment) {
  const double lookAhead = 2.2 * setup.reach() / setup.speed;
  for (const Motion& ball : {moment.striker, moment.target}) {
    stage.arrow({theme.ink, 3}, ball.position, ball.after(lookAhead).position);
  }
}

}  // namespace

Picture shotFigure(const Study& study, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = study.setup();
  const Shot shot = study.shot(cursor.offset);
  const auto seenAt = [&](double time) {
    return seenFrom(look.frame, setup, momentAt(setup, cursor.offset, time));
  };
  Canvas canvas(look.size, look.theme);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(setup));
  writeReadout(canvas, room, study, shot, cursor, look);
  const Vec2 contact{look.frame == Frame::Lab ? -setup.target.radius : 0, 0};
  const Rect bounds = cursor.time ? framingInTime(study.sweep(), look.frame, cursor.offset)
                                  : framing(study.sweep(), look.frame);
  Stage stage(canvas, room, bounds, look.camera, contact);

  std::vector<double> times = study.sweep().dotting.times();
  std::erase_if(times, [&](double time) { return time > cursor.time.value_or(infinity); });
  Loci loci;
  loci.add(look.frame, setup, trace(setup, cursor.offset, times));
  if (look.showCentre) stage.locus({theme.tool}, 2, loci.centre);

  const double contactTime = shot.contactTime.value_or(0);
  const double begins = middleOfHit(setup, shot) - contactTime / 2;
  const Moment start = seenAt(0);
  const Moment hit = seenAt(begins + contactTime / 2);
  const Moment shown = cursor.time ? seenAt(*cursor.time) : hit;

  stage.ghost(theme.striker, start.striker.position, setup.striker.radius);
  stage.ghost(theme.target, start.target.position, setup.target.radius);
  drawBalls(stage, theme, setup, shown);
  stage.locus(Livery::target(theme), 3.6, loci.target);
  stage.locus(Livery::striker(theme), 3.6, loci.striker);
  if (look.showCentre) stage.centreOfMass(centreOfMass(setup, shown).position);
  if (cursor.time) drawVelocities(stage, theme, setup, shown);

  const double now = cursor.time.value_or(infinity);
  const bool parted = now > begins + contactTime;
  if (shot.separation() && parted && look.frame == Frame::Lab) {
    const Moment after = seenAt(begins + contactTime + setup.reach() / setup.speed);
    stage.angles(crossing(after.striker, after.target, hit.striker.position, setup.reach()), {},
                 heading(shot.strikerVelocity), heading(shot.targetVelocity), shownDecimals);
  }
  if (shot.outcome != Outcome::Miss && now >= begins) {
    drawLineOfCentres(canvas, stage, setup, parted ? hit : shown);
  }
  return canvas.finish();
}

}  // namespace locus
