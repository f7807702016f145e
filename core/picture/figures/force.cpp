#include <array>

#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/shot/touch.hpp"

namespace locus {
namespace {

/// Each against the time since first touch.
struct Curves {
  Path force;
  Path kinetic;
  Path stored;
  Path total;
  Path tangential;
  Path rotation;
  Path heat;
  std::vector<Grip> grips;  ///< One for each point.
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
    const double kinetic = kineticEnergy(setup, moment);
    const double rotation = rotationalEnergy(setup, moment);
    const double total = kinetic + rotation + moment.storedEnergy;
    curves.force.push_back({since, moment.force});
    curves.kinetic.push_back({since, kinetic});
    curves.stored.push_back({since, moment.storedEnergy});
    curves.total.push_back({since, total});
    curves.tangential.push_back({since, moment.tangentialForce});
    curves.rotation.push_back({since, rotation});
    curves.heat.push_back({since, curves.total.front().y - total});
    curves.grips.push_back(moment.grip);
  }
  return curves;
}

double peak(const Path& curve) {
  return greater(std::ranges::max(curve, {}, &Vec2::y).y, 0.0);
}

double trough(const Path& curve) {
  return lesser(std::ranges::min(curve, {}, &Vec2::y).y, 0.0);
}

/// Shades and names the times for which the contact sticks, and those for which it slides.
void markGrips(Canvas& canvas, const Plot& plot, const Curves& curves) {
  for (std::size_t begin = 0, end = 0; begin < curves.grips.size(); begin = end) {
    const Grip grip = curves.grips[begin];
    while (end < curves.grips.size() && curves.grips[end] == grip) ++end;
    if (grip == Grip::None) continue;
    const auto at = [&](std::size_t i) {
      return plot.toPixel(curves.force[std::min(i, curves.force.size() - 1)]).x;
    };
    const Rect band{{at(begin), plot.area().min.y}, {at(end), plot.area().max.y}};
    canvas.fill(canvas.theme().ink.faded(grip == Grip::Sticking ? 0.16 : 0.05), band);
    const std::string word = grip == Grip::Sticking ? tr("sticks") : tr("slides");
    if (canvas.widthOf(word, TextStyle::small) < band.width())
      canvas.text({canvas.theme().ink, TextStyle::small}, word,
                  {band.centre().x, band.min.y + canvas.px(11)}, Align::Centre);
  }
}

struct EnergySeries {
  LegendEntry entry;
  Path Curves::* curve;
};

std::vector<EnergySeries> energySeries(const Setup& setup, const Theme& theme) {
  const bool spins = setup.hasRotation();
  std::vector<EnergySeries> all{
      {{spins ? tr("translation") : tr("kinetic energy"), theme.tool, {}, Dash::Solid},
       &Curves::kinetic},
      {{tr("stored energy"), theme.series(4), {}, Dash::Solid}, &Curves::stored}};

  if (spins) all.push_back({{tr("rotation"), theme.target, {}, Dash::Solid}, &Curves::rotation});
  all.push_back({{tr("their sum"), theme.ink, {}, Dash::Dashed}, &Curves::total});
  if (setup.material.hasFriction() || setup.cloth || setup.tableFriction > 0 ||
      !setup.material.isElastic())
    all.push_back({{tr("lost as heat"), theme.muted, {}, Dash::Solid}, &Curves::heat});
  return all;
}

std::string heading(const Setup& setup, const Shot& shot, const Appearance& look) {
  const std::string at = shotLabel(shot.offset, look);
  if (setup.material.actsAtDistance()) return tr("The force at {shot} never quite ends", at);
  if (!shot.contactTime) return tr("No contact at {shot}: a miss", at);
  if (setup.material.isRigid()) return tr("A rigid hit at {shot} takes no time", at);
  return tr("The contact at {shot} lasts {time}", at,
            quantityLabel(*shot.contactTime, look.units, Dimension::Time));
}

/// A spike from the time axis up to `tip`.
void drawFrictionImpulse(Canvas& canvas, const Plot& plot, Vec2 tip, Grip grip) {
  canvas.arrow({canvas.theme().striker, 3}, plot.toPixel({tip.x, 0}), plot.toPixel(tip));
  canvas.labelBeside({canvas.theme().ink, TextStyle::small},
                     grip == Grip::Sliding ? tr("slides throughout") : tr("sticks"),
                     plot.toPixel(tip), {1, 0});
}

Axis timeAxis(const SweepResults& results, const Shot& shot, const Appearance& look) {
  const Setup& setup = results.setup();
  const bool rigid = setup.material.isRigid();
  // The head-on hit sets the scales, so that they hold still through the sweep.
  double lasts = greater(results.shot(0).contactTime.value_or(0), shot.contactTime.value_or(0));
  for (std::size_t i = 0; !rigid && i < results.sweep().comparisons.size(); ++i)
    lasts = greater(lasts, results.compared(i).shot(0).contactTime.value_or(0));
  const bool isDistant = setup.material.actsAtDistance();
  const double span = isDistant
                          ? 4 * greater(setup.range(), shot.closestApproach) / setup.closingSpeed()
                      : lasts > 0 ? lasts
                                  : setup.reach() / setup.closingSpeed();
  return {look.units.titled(
              isDistant ? tr("time since the closest approach") : tr("time since first touch"),
              Dimension::Time),
          (rigid || isDistant ? -1.15 : -0.15) * span, 1.15 * span};
}

}  // namespace

/// Force and energy through the contact.
Picture forceFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  const bool rigid = setup.material.isRigid();
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(canvas, room, heading(setup, shot, look));
  const bool friction = setup.material.hasFriction();
  std::vector<LegendEntry> entries{
      {friction ? tr("normal") : tr("force"), theme.accent, {}, Dash::Solid}};
  if (friction) entries.push_back({tr("tangential"), theme.striker, {}, Dash::Solid});
  const std::vector<EnergySeries> energies = energySeries(setup, theme);
  for (const EnergySeries& series : energies) entries.push_back(series.entry);
  if (!rigid) addComparisons(entries, results.sweep(), theme);
  legend(canvas, room, entries);

  const Axis time = timeAxis(results, shot, look);
  const Curves curves = curvesOf(look.frame, setup, cursor.offset, time);
  const Curves headOn =
      setup.material.strength() < 0 ? curves : curvesOf(look.frame, setup, 0, time);

  const Rect second = splitOff(canvas, room, 0.5, room.width() > 1.4 * room.height());

  // A rigid hit has no finite force, so its impulse is drawn as a spike.
  const Vec2 normal = -firstTouch(setup, cursor.offset).value_or(Touch{}).normal;
  const auto impulseIn = [&](const Shot& one) {
    return setup.momentumOf(setup.target, one.targetVelocity - setup.targetVelocity);
  };
  const Vec2 impulse{dot(normal, impulseIn(shot)), cross(normal, impulseIn(shot))};
  const double highest =
      rigid ? length(impulseIn(results.shot(0))) : greater(peak(headOn.force), peak(curves.force));
  const double lowest = rigid ? (friction ? lesser(impulse.y, 0.0) : 0)
                              : lesser(trough(curves.tangential), trough(curves.force));
  double top = std::max({highest, peak(curves.tangential), rigid ? impulse.y : 0});
  std::vector<Path> compared;
  for (const Comparison& other : results.sweep().comparisons) {
    if (rigid) break;
    compared.push_back(
        curvesOf(look.frame, other.sweep.setup, other.offset.value_or(cursor.offset), time).force);
    top = greater(top, peak(compared.back()));
  }
  Plot force(canvas, room, time,
             {rigid ? look.units.titled(tr("impulse"), Dimension::Momentum)
                    : look.units.titled(tr("force"), Dimension::Force),
              1.08 * lowest, (friction ? 1.16 : 1.08) * top});
  markGrips(canvas, force, curves);
  for (const Path& curve : compared) force.line({theme.accent.faded(comparedOpacity), 2.5}, curve);
  if (friction) force.line({theme.striker, 3}, curves.tangential);
  force.line({theme.accent, 3}, curves.force);
  if (rigid) canvas.arrow({theme.accent, 3}, force.toPixel({}), force.toPixel({0, impulse.x}));
  const std::optional<Touch> touch = firstTouch(setup, cursor.offset);
  if (rigid && friction && touch)
    drawFrictionImpulse(canvas, force, {time.high / 11, impulse.y},
                        encounterOf(setup)->effectOf(*touch).grip);

  for (std::size_t i = 0; i < compared.size(); ++i)
    canvas.labelBeside({theme.accent, TextStyle::small}, results.sweep().comparisons[i].label,
                       force.toPixel(std::ranges::max(compared[i], {}, &Vec2::y)), {1, -1});

  const double most = std::max({peak(headOn.total), peak(curves.total), peak(curves.kinetic)});
  Plot energy(
      canvas, second, time,
      axisOf(look.frame == Frame::Lab ? tr("energy") : tr("energy in the centre-of-mass frame"),
             look.units.shown(Dimension::Energy, most), 1.08 * trough(curves.stored), 1.08 * most));
  for (const auto& [entry, curve] : energies)
    energy.line(
        {entry.color, entry.line == Dash::Dashed ? 1.6 : 3, entry.line.value_or(Dash::Solid)},
        curves.*curve);

  if (cursor.time && touch) {
    for (Plot* plot : {&force, &energy}) plot->markX({theme.ink, 1.2}, *cursor.time - touch->time);
  }
  return canvas.finish();
}

}  // namespace locus
