#include "core/scene/resolve/sweep_settings.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/choice.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// A picture holds hundreds of shots, and the window draws it while the user waits.
constexpr double stepsPerPicturedContact = 1e5;

EvenRange rangeOfOffsets(const Settings& settings, double reach) {
  const double from = settings.from.value.value_or(-5 * reach / 6);
  const double to = settings.to.value.value_or(5 * reach / 6);
  if (from > to) {
    fail("{} {} lies above {} {}; the offsets must rise", settings.from.place, exact(from),
         settings.to.place, exact(to));
  }
  if (!settings.step.given) {
    if (from == to && !settings.count.given) return {from, to, 1};
    return {from, *settings.count == 1 ? from : to, *settings.count};
  }
  if (settings.count.given) {
    fail("{} and {} both set the number of shots; give one of them", settings.step.place,
         settings.count.place);
  }
  // A step such as 0.1 is meant to land on the end, though in binary it falls just short.
  const double spans = (to - from) / *settings.step;
  const bool lands = abs(spans - std::round(spans)) <= 1e-12 * spans;
  const double steps = lands ? std::round(spans) : std::floor(spans);
  if (steps + 1 > limits::shots) {
    fail("{}: {} gives {} shots; at most {} are allowed", settings.step.place,
         exact(*settings.step), rough(steps + 1), rough(limits::shots));
  }
  return {from, lands ? to : from + steps * *settings.step, static_cast<std::size_t>(steps) + 1};
}

std::optional<Cloth> clothOf(const Settings& settings) {
  if (!settings.cloth.given) {
    const Setting<double>* needsCloth = settings.roll.given ? &settings.roll
                                        : *settings.rollingResistance > 0
                                            ? &settings.rollingResistance
                                            : nullptr;
    if (needsCloth != nullptr)
      fail("{}: {} has no meaning without a table; give --cloth, such as 0.2, or leave it out",
           needsCloth->place, exact(**needsCloth));
    return std::nullopt;
  }
  if (exponentOf(*settings.contact))
    fail("{}: a table takes rigid balls, and not {}; use --contact rigid, or leave it out",
         settings.cloth.place, nameOf(*settings.contact));
  if (*settings.tangentialRestitution != 0)
    fail("{}: {} has no meaning with --cloth, where a hit at most ends the slip; use 0",
         settings.tangentialRestitution.place, exact(*settings.tangentialRestitution));
  if (*settings.rollingResistance > 0 && *settings.rollingResistance < limits::smallest)
    fail("{}: {} is too small; use 0, or {} or more", settings.rollingResistance.place,
         exact(*settings.rollingResistance), limits::smallest);
  return Cloth{*settings.cloth, settings.roll.value.value_or(Cloth{}.roll),
               *settings.rollingResistance};
}

void warnOfSecondHits(const Sweep& sweep, Warnings& warnings) {
  constexpr std::size_t mostChecked = 201;
  for (const Shot& shot : allShots(sweep.setup, sweep.offsets.thinned(mostChecked))) {
    if (!shot.onCloth.secondHit) continue;
    warnings.push_back(
        fmt::format("the balls would meet again (at offset {}, at time {}); that hit is not "
                    "simulated, so their later paths are not real",
                    rough(shot.offset, 6), rough(*shot.onCloth.secondHit)));
    return;
  }
}

void checkApart(const Settings& settings, const Setup& setup, double nearestOffset) {
  if (std::hypot(setup.distance, nearestOffset) >= setup.reach()) return;
  fail("{}: at {} the balls overlap at the start; it must be at least the sum of the radii, {}",
       settings.distance.place, exact(setup.distance), exact(setup.reach()));
}

void checkStiffEnough(const Settings& settings, const Setup& setup) {
  if (setup.material.isRigid()) return;
  const Material& material = setup.material;
  const double energy = setup.reducedMass() * square(setup.speed) / 2;
  if (material.storedEnergy(0.999 * setup.reach()) >= energy) return;
  const double halfWay = material.stiffness() * energy / material.storedEnergy(setup.reach() / 2);
  fail(
      "{}: {} is too soft to stop the ball at speed {}, and the centres would pass through each "
      "other; --stiffness {} or more would do",
      settings.stiffness.place, exact(material.stiffness()), exact(setup.speed),
      rough(roundUp(halfWay)));
}

void checkSteps(const Settings& settings, const Sweep& sweep, Purpose purpose, Warnings& warnings) {
  if (sweep.setup.material.isRigid()) return;
  Setup usual = sweep.setup;
  usual.dt.reset();
  const double contact = usual.contactTime();
  // A step that is no longer than the usual one needs no warning.
  if (sweep.setup.step() > usual.step())
    checkStep(settings.dt, contact, roundDown(usual.step()), warnings);

  const double steps = contact / sweep.setup.step();
  const double most = purpose == Purpose::Table ? limits::stepsPerContact : stepsPerPicturedContact;
  if (steps > most) {
    fail("{}: {} takes {} steps through one contact; at most {} are allowed, so use {} or more",
         settings.dt.place, exact(sweep.setup.step()), rough(steps), rough(most),
         rough(roundUp(contact / most)));
  }
  if (steps * static_cast<double>(sweep.offsets.count) > limits::stepsPerSweep) {
    fail(
        "{}: {} shots of {} steps each pass the limit of {} steps; use fewer shots or a longer "
        "--dt",
        settings.count.place, sweep.offsets.count, rough(steps), rough(limits::stepsPerSweep));
  }
}

}  // namespace

Sweep makeSweep(const Settings& settings, Purpose purpose, Warnings& warnings) {
  if (purpose == Purpose::Picture && *settings.figure == Figure::Energy) {
    fail("{}: energy is a figure of many-ball scenes; for a shot, force shows the energy",
         settings.figure.place);
  }
  if (purpose == Purpose::Picture && *settings.figure == Figure::Fit)
    fail("{}: fit is a figure of recordings; see 'locus fit'", settings.figure.place);
  Setup setup{.striker = {*settings.mass, *settings.radius, *settings.spin},
              .target = {*settings.targetMass, *settings.targetRadius, *settings.targetSpin},
              .speed = *settings.speed,
              .material = makeMaterial(settings),
              .integrator = settings.integrator.value.value_or(Precise{}),
              .dt = settings.dt.value,
              .inertia = settings.inertia.value.value_or(settings.cloth.given ? sphereInertia
                                                                              : discInertia),
              .cloth = clothOf(settings)};
  setup.distance = settings.distance.value.value_or(usualDistance(setup));

  EvenRange offsets = rangeOfOffsets(settings, setup.reach());
  if (purpose == Purpose::Table && settings.offset.given) {
    offsets = {*settings.offset, *settings.offset, 1};
  }
  const Sweep sweep{setup, offsets,
                    makeDotSpacing(settings, usualDuration(setup), limits::dotsPerLocus)};

  checkApart(settings, setup, purpose == Purpose::Table ? offsets[offsets.nearest(0)] : 0);
  checkStiffEnough(settings, setup);
  checkSteps(settings, sweep, purpose, warnings);
  if (setup.cloth) warnOfSecondHits(sweep, warnings);
  return sweep;
}

SweepAxis axisAlong(Setting<double> Settings::* setting, const EvenRange& values,
                    const Settings& settings) {
  const auto shotAt = [=](double value) {
    Settings changed = settings;
    assign(changed, specOf(setting), exact(value), (settings.*setting).place);
    Warnings ignored;
    const Sweep sweep = makeSweep(changed, Purpose::Table, ignored);
    return std::pair{sweep.setup, sweep.offsets.from};
  };
  const Setup first = shotAt(values.from).first;
  return setting == &Settings::offset ? SweepAxis{first, values} : SweepAxis{first, values, shotAt};
}

Settings explicitSettings(const Sweep& sweep) {
  const Setup& setup = sweep.setup;
  Settings settings = defaultSettings();
  settings.from.set(sweep.offsets.from);
  settings.to.set(sweep.offsets.to);
  settings.count.set(sweep.offsets.count);
  settings.speed.set(setup.speed);
  settings.mass.set(setup.striker.mass);
  settings.targetMass.set(setup.target.mass);
  settings.radius.set(setup.striker.radius);
  settings.targetRadius.set(setup.target.radius);
  settings.distance.set(setup.distance);
  settings.contact.set(setup.material.law());
  settings.stiffness.set(setup.material.stiffness());
  settings.restitution.set(setup.material.restitution());
  settings.friction.set(setup.material.coulomb().friction);
  settings.tangentialRestitution.set(setup.material.coulomb().tangentialRestitution);
  settings.inertia.set(setup.inertia);
  settings.spin.set(setup.striker.spin);
  settings.targetSpin.set(setup.target.spin);
  if (setup.cloth) {
    settings.cloth.set(setup.cloth->friction);
    settings.roll.set(setup.cloth->roll);
    settings.rollingResistance.set(setup.cloth->rollingResistance);
  }
  settings.integrator.set(setup.integrator);
  if (!setup.material.isRigid()) settings.dt.set(setup.step());
  settings.duration.set(sweep.dots.duration);
  settings.dotInterval.set(sweep.dots.interval);
  return settings;
}

}  // namespace locus
