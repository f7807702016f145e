#include "core/scene/resolve/physics_settings.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"

namespace locus {

namespace {

Material stickyMaterial(const Settings& settings) {
  for (const Setting<double>* unused :
       {&settings.restitution, &settings.friction, &settings.tangentialRestitution}) {
    if (unused->given && **unused != 0)
      failAt(unused->place,
             "{value} has no meaning for sticky balls, which neither rebound nor slip; use 0, or "
             "another --contact",
             **unused);
  }
  return {Sticky{}, *settings.stiffness, 0};
}

}  // namespace

Material makeMaterial(const Settings& settings) {
  if (std::holds_alternative<Sticky>(*settings.contact)) return stickyMaterial(settings);
  if (exponentOf(*settings.contact) && *settings.restitution < limits::leastSoftRestitution) {
    failAt(settings.restitution.place,
           "{value} would need endless damping in a soft contact; use {least} to 1, or --contact "
           "rigid",
           *settings.restitution, limits::leastSoftRestitution);
  }
  if (exponentOf(*settings.contact) && *settings.tangentialRestitution != 0) {
    failAt(settings.tangentialRestitution.place,
           "{value} is for rigid balls, since a soft contact has a tangential spring instead; use "
           "0, or --contact rigid",
           *settings.tangentialRestitution);
  }
  return {*settings.contact,
          *settings.stiffness,
          *settings.restitution,
          {*settings.friction, *settings.tangentialRestitution}};
}

DotSpacing makeDotSpacing(const Settings& settings, double duration, double mostDots) {
  duration = settings.duration.value.value_or(duration);
  const DotSpacing dots{duration, settings.dotInterval.value.value_or(duration / usualDots)};
  if (dots.count() > mostDots + 1) {
    failAt(
        settings.dotInterval.place,
        "{value} gives each ball {dots} dots; at most {most} are allowed, so use {least} or more",
        dots.interval, rough(dots.count()), rough(mostDots), rough(roundUp(duration / mostDots)));
  }
  return dots;
}

bool checkStep(const Settings& settings, double contactTime, double safe, Warnings& warnings) {
  const Setting<double>& dt = settings.dt;
  if (!dt.given || *dt <= contactTime / 10) return false;
  const std::string problem = fmt::format(
      "{}: {}", dt.place,
      tr(*dt > contactTime / 2
             ? translatable("{value} is too long a step for a contact that lasts {time}; --dt "
                            "{step} is safe")
             : translatable(
                   "{value} is a coarse step for a contact that lasts {time}; --dt {step} is safe"),
         *dt, rough(contactTime), rough(safe)));
  const bool unstable = *dt > contactTime / 2;
  if (unstable && !*settings.allowUnstable)
    fail("{problem}, and --allow-unstable shows what goes wrong", problem);
  warnings.push_back(unstable ? tr("unstable, not physics: {problem}", problem) : problem);
  return unstable;
}

Threads makeThreads(const Settings& settings) {
  // Far more threads than cores would only wait for each other.
  constexpr int mostPerCore = 4;
  const int wanted =
      settings.threads.given ? static_cast<int>(*settings.threads) : defaultThreads().count;
  return {std::min(wanted, mostPerCore * allCores().count)};
}

}  // namespace locus
