#include "core/scene/resolve.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/choice.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"

namespace locus {
namespace {

/// A picture holds hundreds of shots, and the window draws it while the user waits.
constexpr double stepsPerPicturedContact = 1e5;

Offsets rangeOfOffsets(const Settings& settings, double reach) {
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
  Setup setup{.striker = {*settings.mass, *settings.radius},
              .target = {*settings.targetMass, *settings.targetRadius},
              .speed = *settings.speed,
              .material = makeMaterial(settings),
              .integrator = settings.integrator.value.value_or(Precise{}),
              .dt = settings.dt.value};
  setup.distance = settings.distance.value.value_or(usualDistance(setup));

  Offsets offsets = rangeOfOffsets(settings, setup.reach());
  if (purpose == Purpose::Table && settings.offset.given) {
    offsets = {*settings.offset, *settings.offset, 1};
  }
  const Sweep sweep{setup, offsets,
                    makeDotting(settings, usualDuration(setup), limits::dotsPerLocus)};

  checkApart(settings, setup, purpose == Purpose::Table ? offsets[offsets.nearest(0)] : 0);
  checkStiffEnough(settings, setup);
  checkSteps(settings, sweep, purpose, warnings);
  return sweep;
}

Material makeMaterial(const Settings& settings) {
  if (exponentOf(*settings.contact) && *settings.restitution < limits::leastSoftRestitution) {
    fail("{}: {} would need endless damping in a soft contact; use {} to 1, or --contact rigid",
         settings.restitution.place, exact(*settings.restitution), limits::leastSoftRestitution);
  }
  return Material(*settings.contact, *settings.stiffness, *settings.restitution);
}

Dotting makeDotting(const Settings& settings, double duration, double mostDots) {
  duration = settings.duration.value.value_or(duration);
  const Dotting dotting{duration, settings.dotInterval.value.value_or(duration / usualDots)};
  if (dotting.count() > mostDots + 1) {
    fail("{}: {} gives each ball {} dots; at most {} are allowed, so use {} or more",
         settings.dotInterval.place, exact(dotting.interval), rough(dotting.count()),
         rough(mostDots), rough(roundUp(duration / mostDots)));
  }
  return dotting;
}

void checkStep(const Setting<double>& dt, double contactTime, double safe, Warnings& warnings) {
  if (!dt.given || *dt <= contactTime / 10) return;
  const std::string problem = fmt::format(
      "{}: {} is {} for a contact that lasts {}; --dt {} is safe", dt.place, exact(*dt),
      *dt > contactTime / 2 ? "too long a step" : "a coarse step", rough(contactTime), rough(safe));
  if (*dt > contactTime / 2) throw Error(problem);
  warnings.push_back(problem);
}

void checkWorldPicture(const Settings& settings) {
  if (*settings.figure != Figure::Shot && *settings.figure != Figure::Energy) {
    fail("{}: {} is a figure of the sweep; a many-ball scene has shot, for its loci, or energy",
         settings.figure.place, nameOf(*settings.figure));
  }
  if (*settings.frame != Frame::Lab) {
    fail("{}: a many-ball scene is shown in the lab frame; --show-centre marks its centre of mass",
         settings.frame.place);
  }
}

Settings forMeasuredPicture(Settings settings, std::size_t shots) {
  if (!settings.figure.given && shots > 1) settings.figure.set(Figure::Angles);
  if (*settings.figure != Figure::Shot && *settings.figure != Figure::Angles) {
    fail("{}: measured tracks are drawn as shot or angles, not {}", settings.figure.place,
         nameOf(*settings.figure));
  }
  return settings;
}

Pucks makePucks(const Settings& settings) {
  Pucks pucks{*settings.mass, *settings.targetMass, std::nullopt};
  if (settings.radius.given || settings.targetRadius.given) {
    // One radius stands for both: the sweep's default of 30 means nothing in a file's units.
    pucks.reach = *(settings.radius.given ? settings.radius : settings.targetRadius) +
                  *(settings.targetRadius.given ? settings.targetRadius : settings.radius);
  }
  return pucks;
}

Appearance makeAppearance(const Settings& settings) {
  return {.figure = *settings.figure,
          .size = *settings.size,
          .theme = *settings.theme,
          .title = settings.title.value.value_or(""),
          .frame = *settings.frame,
          .showCentre = *settings.showCentre,
          .camera = {*settings.zoom, {*settings.panX, *settings.panY}}};
}

Threads makeThreads(const Settings& settings) {
  // Far more threads than cores would only wait for each other.
  constexpr int mostPerCore = 4;
  const int wanted =
      settings.threads.given ? static_cast<int>(*settings.threads) : defaultThreads().count;
  return {std::min(wanted, mostPerCore * allCores().count)};
}

Settings spelledOut(const Sweep& sweep) {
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
  settings.integrator.set(setup.integrator);
  if (!setup.material.isRigid()) settings.dt.set(setup.step());
  settings.duration.set(sweep.dotting.duration);
  settings.dotInterval.set(sweep.dotting.interval);
  return settings;
}

}  // namespace locus
