#include <array>

#include "core/lab/touch.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {
namespace {

/// Each against the time since first touch.
struct Curves {
  Path force;
  Path kinetic;
  Path stored;
  Path total;
};

Curves curvesOf(Frame frame, const Setup& setup, double offset, const Axis& time) {
  // Starting at the touch keeps a very short contact from vanishing in the rounding of the time.
  Setup near = setup;
  const std::optional<Touch> touch = firstTouch(setup, offset);
  if (touch && touch->time > 1e9 * time.high) near.distance = 0;
  const double begins = firstTouch(near, offset).value_or(Touch{}).time;

  const EvenRange samples{time.low, time.high, 261};
  std::vector<double> times(samples.count);
  for (std::size_t i = 0; i < samples.count; ++i) times[i] = begins + samples[i];

  Curves curves;
  for (const Snapshot& inLab : Trajectory(near, offset).at(times)) {
    const Snapshot moment = seenFrom(frame, setup, inLab);
    const double since = moment.time - begins;
    const double kinetic = (setup.striker.mass * squaredLength(moment.striker.velocity) +
                            setup.target.mass * squaredLength(moment.target.velocity)) /
                           2;
    curves.force.push_back({since, moment.force});
    curves.kinetic.push_back({since, kinetic});
    curves.stored.push_back({since, moment.storedEnergy});
    curves.total.push_back({since, kinetic + moment.storedEnergy});
  }
  return curves;
}

double peak(const Path& curve) {
  double highest = 0;
  for (const Vec2 point : curve) highest = greater(highest, point.y);
  return highest;
}

std::string heading(const Setup& setup, const Shot& shot) {
  const std::string at = " at offset " + numberLabel(shot.offset, 6);
  if (!shot.contactTime) return "No contact" + at + ": a miss";
  if (setup.material.isRigid()) return "A rigid hit" + at + " takes no time";
  return "The contact" + at + " lasts " + numberLabel(*shot.contactTime);
}

}  // namespace

Picture forceFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  const bool rigid = setup.material.isRigid();
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(setup));
  topLine(canvas, room, {theme.ink, TextStyle::large}, heading(setup, shot));
  legend(canvas, room,
         std::array<LegendEntry, 4>{{{"force", theme.accent, {}, Dash::Solid},
                                     {"kinetic energy", theme.tool, {}, Dash::Solid},
                                     {"stored energy", theme.series(4), {}, Dash::Solid},
                                     {"their sum", theme.ink, {}, Dash::Dashed}}});

  // The head-on hit sets the scales, so that they hold still through the sweep.
  const double lasts =
      greater(results.shot(0).contactTime.value_or(0), shot.contactTime.value_or(0));
  const double span = lasts > 0 ? lasts : setup.reach() / setup.speed;
  const Axis time{"time since first touch", (rigid ? -1.15 : -0.15) * span, 1.15 * span};
  const Curves curves = curvesOf(look.frame, setup, cursor.offset, time);
  const Curves headOn = curvesOf(look.frame, setup, 0, time);

  Rect first = room;
  Rect second = room;
  const auto along = room.width() > 1.4 * room.height() ? &Vec2::x : &Vec2::y;
  first.max.*along = room.centre().*along - canvas.px(12);
  second.min.*along = room.centre().*along + canvas.px(12);

  // A rigid hit has no finite force, so its impulse is drawn as a spike.
  const double impulse = setup.target.mass * length(shot.targetVelocity);
  const double highest = rigid ? setup.target.mass * length(results.shot(0).targetVelocity)
                               : greater(peak(headOn.force), peak(curves.force));
  Plot force(canvas, first, time, {rigid ? "impulse" : "force", 0, 1.08 * highest});
  force.line({theme.accent, 3}, curves.force);
  if (rigid) canvas.arrow({theme.accent, 3}, force.toPixel({}), force.toPixel({0, impulse}));

  Plot energy(canvas, second, time,
              {"energy" + frameLabel(look.frame), 0,
               1.08 * greater(peak(headOn.total), peak(curves.total))});
  energy.line({theme.series(4), 3}, curves.stored);
  energy.line({theme.tool, 3}, curves.kinetic);
  energy.line({theme.ink, 1.6, Dash::Dashed}, curves.total);

  const std::optional<Touch> touch = firstTouch(setup, cursor.offset);
  if (cursor.time && touch) {
    for (Plot* plot : {&force, &energy}) plot->markX({theme.ink, 1.2}, *cursor.time - touch->time);
  }
  return canvas.finish();
}

}  // namespace locus
