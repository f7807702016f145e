#include "core/scene/resolve/table_sweep.hpp"

#include "core/base/language.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

std::size_t ballNamed(const Setting<std::string>& name, const World& world) {
  const std::string wanted = lowerCase(trimmed(name.text()));
  std::vector<std::size_t> named;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < world.balls.size(); ++i) {
    const std::string& own = world.balls[i].own->name;
    if (!own.empty()) names.push_back(own);
    if (!own.empty() && lowerCase(own) == wanted) named.push_back(i);
  }
  for (std::size_t i = 0; named.empty() && i < world.balls.size(); ++i) {
    if (std::to_string(i) == wanted) named.push_back(i);
  }
  if (named.size() == 1 && !world.balls[named[0]].fixed) return named[0];
  throw Error(name.place + ": " +
              tr("{value} is not one free ball; expected a number from 0 to {most}, or a name",
                 inQuotes(wanted), world.balls.size() - 1) +
              (names.empty() ? "" : ": " + alternatives(names)));
}

Vec2 towardsTarget(const TableSweep& sweep) {
  return sweep.world.balls[sweep.target].start.position -
         sweep.world.balls[sweep.striker].start.position;
}

Stroke withValue(Stroke stroke, const TableSweep& sweep, const Field& field, double value) {
  if (field == Field(&Settings::speed)) stroke.speed = value;
  if (field == Field(&Settings::roll)) stroke.roll = value;
  if (field == Field(&Settings::spin)) stroke.spin = value;
  if (field == Field(&Settings::cut))
    return withValue(stroke, sweep, &Settings::offset,
                     sweep.reach() * Angle::fromDegrees(value).direction().y);
  if (field != Field(&Settings::offset)) return stroke;
  const Vec2 apart = towardsTarget(sweep);
  stroke.direction =
      heading(apart) + Angle::fromRadians(std::asin(std::clamp(value / length(apart), -1.0, 1.0)));
  return stroke;
}

Range usualRangeOf(const TableSweep& sweep, const Stroke& stroke) {
  // A tip half a radius from the centre gives this fraction of rolling. Any farther, it would slip.
  constexpr double mostSpin = 1.25;
  if (sweep.varied->is(&Settings::speed)) return {stroke.speed / 4, stroke.speed * 2.25};
  const double most =
      sweep.varied->is(&Settings::roll) ? mostSpin
      : sweep.varied->is(&Settings::spin)
          ? std::ceil(mostSpin * stroke.speed / sweep.world.balls[sweep.striker].radius)
      : sweep.varied->is(&Settings::cut) ? 80
                                         : 5 * sweep.reach() / 6;
  return {-most, most};
}

}  // namespace

std::vector<Field> tableSweepFields() {
  return {&Settings::offset, &Settings::cut, &Settings::speed, &Settings::roll, &Settings::spin};
}

double TableSweep::offsetOf(Angle direction) const {
  return cross(towardsTarget(*this), direction.direction());
}

Angle TableSweep::cutAt(double offset) const {
  return Angle::fromRadians(std::asin(std::clamp(offset / reach(), -1.0, 1.0)));
}

double TableSweep::value() const {
  const Stroke stroke = Stroke::of(world.balls[striker]);
  const double offset = offsetOf(stroke.direction);
  const std::array all{offset, cutAt(offset).degrees(), stroke.speed, stroke.roll, stroke.spin};
  return all.at(indexIn(tableSweepFields(), varied->field));
}

World TableSweep::worldAt(double value) const {
  World changed = world;
  withValue(Stroke::of(world.balls[striker]), *this, varied->field, value)
      .giveTo(changed.balls[striker], changed);
  return changed;
}

TableOutcome TableSweep::outcomeAt(double value) const {
  const World changed = worldAt(value);
  const TableShot shot = playOut(changed);
  TableOutcome outcome{.value = value,
                       .offset = varied->is(&Settings::offset)
                                     ? value
                                     : offsetOf(Stroke::of(changed.balls[striker]).direction),
                       .ends = {shot.at(striker, longestTableShot).position,
                                shot.at(target, longestTableShot).position},
                       .pockets = {shot.pockets[striker], shot.pockets[target]},
                       .restTime = shot.restTime};
  const auto hit = std::ranges::find_if(shot.hits, [&](const Hit& one) {
    return one.first == std::min(striker, target) && one.second == std::max(striker, target);
  });
  if (hit == shot.hits.end() || !hit->after) return outcome;
  const std::size_t own = hit->first == striker ? 0 : 1;
  const auto angleOf = [&](Vec2 velocity) {
    constexpr double rounding = 1e-9;
    return length(velocity) > rounding
               ? std::optional(turn(heading(hit->before.at(own)), heading(velocity)))
               : std::nullopt;
  };
  outcome.angles = {angleOf(hit->after->at(own)), angleOf(hit->after->at(1 - own))};
  return outcome;
}

std::optional<TableSweep> makeTableSweep(const Settings& settings, const World& world) {
  if (!settings.striker.given || !settings.target.given) return std::nullopt;
  if (!world.table)
    failAt(settings.striker.place,
           "this has no meaning without cloth; give --cloth, such as 0.2, or leave it out");
  TableSweep sweep{world, ballNamed(settings.striker, world), ballNamed(settings.target, world),
                   &variedSpec(*settings.vary, settings.vary.place)};
  if (sweep.striker == sweep.target)
    failAt(settings.target.place, "the striker and the target must be two balls");
  if (!contains(tableSweepFields(), sweep.varied->field))
    failExpecting(settings.vary.place, inQuotes(*settings.vary), "offset, cut, speed, roll, spin");
  // The striker keeps its own aim if that hits the target, and otherwise takes a half-ball hit.
  Stroke stroke = Stroke::of(world.balls[sweep.striker]);
  if (dot(world.balls[sweep.striker].start.velocity, towardsTarget(sweep)) <= 0 ||
      abs(sweep.offsetOf(stroke.direction)) > sweep.reach())
    stroke = withValue(stroke, sweep, &Settings::cut, 30);
  if (stroke.speed == 0) stroke.speed = mediumStroke;
  for (const Field& field : tableSweepFields()) {
    const Setting<double>& one = settings.*std::get<Setting<double> Settings::*>(field);
    if (one.given) stroke = withValue(stroke, sweep, field, *one);
  }
  stroke.giveTo(sweep.world.balls[sweep.striker], world);
  sweep.values = rangeOf(settings, usualRangeOf(sweep, stroke));
  const bool isOffset = sweep.varied->is(&Settings::offset);
  const double distance = length(towardsTarget(sweep));
  for (const Setting<double>* end : {&settings.from, &settings.to}) {
    if (end->given)
      numberIn(isOffset ? Range{-distance, distance} : sweep.varied->range, exact(**end),
               end->place);
  }
  if (settings.offset.given)
    numberIn({-distance, distance}, exact(*settings.offset), settings.offset.place);
  wholeNumberIn({1, limits::tableShots}, std::to_string(sweep.values.count),
                (settings.step.given ? settings.step.place : settings.count.place));
  return sweep;
}

std::shared_ptr<const TableLoci> makeTableLoci(const Scene& scene, const TableSweep& sweep) {
  constexpr std::size_t mostDrawn = 2001;
  auto all = std::make_shared<TableLoci>(TableLoci{sweep, {}});
  const auto add = [&, values = sweep.values.thinned(mostDrawn)](const std::string& label,
                                                                 const TableSweep& one) {
    all->loci.push_back({label, {}});
    for (std::size_t i = 0; i < values.count; ++i)
      all->loci.back().shots.push_back(one.outcomeAt(values[i]));
  };
  add("", sweep);
  const Setting<std::string>& compare = scene.settings.compare;
  for (const Changes& changes : readChanges(compare.text(), compare.place)) {
    Scene changed = scene;
    Settings given = defaultSettings();
    for (const auto& [spec, text] : changes) {
      unset(changed.settings, {spec->field});
      if (!text.empty()) assign(given, *spec, text, compare.place + " " + spec->key());
    }
    changed.settings = overridden(changed.settings, given);
    Warnings ignored;
    if (const std::optional<TableSweep> other = makeExperiment(changed, ignored).sweep)
      add(labelOf(changes), *other);
  }
  return all;
}

}  // namespace locus
