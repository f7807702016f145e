#include "core/scene/resolve/shot_settings.hpp"

#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/physics_settings.hpp"

namespace locus {

namespace {

/// A picture holds hundreds of shots, and the window draws it while the user waits.
constexpr double stepsPerPicturedContact = 1e5;

std::optional<Cloth> clothOf(const Settings& settings) {
  if (!settings.cloth.given) {
    const Setting<double>* needsCloth = settings.roll.given ? &settings.roll
                                        : *settings.rollingResistance > 0
                                            ? &settings.rollingResistance
                                            : nullptr;
    if (needsCloth != nullptr)
      fail("{}: {}", needsCloth->place,
           tr("{value} has no meaning without a table; give --cloth, such as 0.2, or leave it out",
              {{"value", exact(**needsCloth)}}));
    return std::nullopt;
  }
  if (*settings.targetSpeed > 0)
    fail("{}: {}", settings.targetSpeed.place,
         tr("{value} is not allowed with --cloth, where the target must rest; use 0, or leave out "
            "the cloth",
            {{"value", exact(*settings.targetSpeed)}}));
  if (!std::holds_alternative<Rigid>(*settings.contact))
    fail("{}: {}", settings.cloth.place,
         tr("a table takes rigid balls, and not {contact}; use --contact rigid, or leave it out",
            {{"contact", nameOf(*settings.contact)}}));
  if (*settings.tangentialRestitution != 0)
    fail("{}: {}", settings.tangentialRestitution.place,
         tr("{value} has no meaning with --cloth, where a hit at most ends the slip; use 0",
            {{"value", exact(*settings.tangentialRestitution)}}));
  if (*settings.rollingResistance > 0 && *settings.rollingResistance < limits::smallest)
    fail("{}: {}", settings.rollingResistance.place,
         tr("{value} is too small; use 0, or {least} or more",
            {{"value", exact(*settings.rollingResistance)}, {"least", exact(limits::smallest)}}));
  return Cloth{*settings.cloth, settings.roll.value.value_or(Cloth{}.roll),
               *settings.rollingResistance};
}

double tableFrictionOf(const Settings& settings) {
  const Setting<double>& friction = settings.tableFriction;
  if (*friction == 0) return 0;
  if (!std::holds_alternative<Rigid>(*settings.contact) || settings.cloth.given ||
      *settings.targetSpeed > 0)
    fail("{}: {}", friction.place,
         tr("{value} is for rigid discs and a target at rest; use --contact rigid, with no --cloth "
            "or --target-speed",
            {{"value", exact(*friction)}}));
  if (*friction < limits::smallest)
    fail("{}: {}", friction.place,
         tr("{value} is too small; use 0, or {least} or more",
            {{"value", exact(*friction)}, {"least", exact(limits::smallest)}}));
  return *friction;
}

Vec2 targetVelocityOf(const Settings& settings) {
  const double degrees = *settings.targetHeading;
  if (!settings.targetSpeed.given && degrees != 0)
    fail("{}: {}", settings.targetHeading.place,
         tr("{value} has no meaning for a target at rest; give --target-speed, or leave it out",
            {{"value", exact(degrees)}}));
  if (*settings.targetSpeed > 0 && *settings.targetSpeed < limits::smallest)
    fail("{}: {}", settings.targetSpeed.place,
         tr("{value} is too small; use 0, or {least} or more",
            {{"value", exact(*settings.targetSpeed)}, {"least", exact(limits::smallest)}}));
  Vec2 direction = Angle::fromDegrees(degrees).direction();
  // Pi is not a double, so a right angle would leave a trace of the other component.
  if (std::fmod(degrees, 90) == 0) direction = {std::round(direction.x), std::round(direction.y)};
  return direction * *settings.targetSpeed + Vec2{};
}

/// Returns whether the contact is too soft, but allowed to be.
bool checkStiffEnough(const Settings& settings, const Setup& setup, Warnings& warnings) {
  if (!setup.isTooSoft()) return false;
  const double halfWay =
      setup.material.stiffEnoughFor(setup.relativeEnergy(), setup.reach() / 2).stiffness();
  const std::string problem = fmt::format(
      "{}: {}", settings.stiffness.place,
      tr("{stiffness} is too soft to stop the ball at speed {speed}, and the centres would pass "
         "through each other; use --stiffness auto, or --stiffness {enough} or more would do",
         {{"stiffness", exact(setup.material.stiffness())},
          {"speed", rough(setup.closingSpeed(), 6)},
          {"enough", rough(roundUp(halfWay))}}));
  if (!*settings.allowUnstable) throw TooSoft(problem);
  warnings.push_back(tr("unstable, not physics: {problem}", {{"problem", problem}}));
  return true;
}

/// Returns whether the step is too long, but allowed to be.
bool checkStepOf(const Settings& settings, const Setup& setup, Warnings& warnings) {
  Setup usual = setup;
  usual.dt.reset();
  // A step that is no longer than the usual one needs no warning.
  return setup.step() > usual.step() &&
         checkStep(settings, usual.contactTime(), roundDown(usual.step()), warnings);
}

/// `precise` looks for the moment at which the balls turn back, which an unstable shot may not
/// have.
Integrator integratorForUnstable(const Settings& settings) {
  const Integrator chosen = settings.integrator.value.value_or(Verlet{});
  if (std::holds_alternative<Precise>(chosen))
    fail("{}: {}", settings.integrator.place,
         tr("precise cannot follow an unstable shot; use one with a fixed step, such as verlet or "
            "euler"));
  return chosen;
}

}  // namespace

double stepsPerContact(const Setup& setup) {
  return setup.material.isRigid() ? 0 : setup.contactTime() / setup.step();
}

void checkApart(const Settings& settings, const Setup& setup, double offset) {
  if (std::hypot(setup.distance, offset) >= setup.reach()) return;
  fail("{}: {}", settings.distance.place,
       tr("at {value} the balls overlap at the start; it must be at least the sum of the radii, "
          "{least}",
          {{"value", exact(setup.distance)}, {"least", exact(setup.reach())}}));
}

Setup makeSetup(const Settings& settings, Purpose purpose, Warnings& warnings) {
  Setup setup{.striker = {*settings.mass, *settings.radius, *settings.spin},
              .target = {*settings.targetMass, *settings.targetRadius, *settings.targetSpin},
              .speed = *settings.speed,
              .material = makeMaterial(settings),
              .integrator = settings.integrator.value.value_or(Precise{}),
              .dt = settings.dt.value,
              .inertia = settings.inertia.value.value_or(settings.cloth.given ? sphereInertia
                                                                              : discInertia),
              .cloth = clothOf(settings),
              .targetVelocity = targetVelocityOf(settings),
              .tableFriction = tableFrictionOf(settings)};
  setup.distance = settings.distance.value.value_or(usualDistance(setup));
  if (settings.stiffness.automatic) setup = setup.withAutoStiffness();
  const bool tooSoft = checkStiffEnough(settings, setup, warnings);
  setup.unstable = checkStepOf(settings, setup, warnings) || tooSoft;
  if (setup.unstable) setup.integrator = integratorForUnstable(settings);

  const double most = purpose == Purpose::Table ? limits::stepsPerContact : stepsPerPicturedContact;
  if (const double steps = stepsPerContact(setup); steps > most) {
    fail("{}: {}", settings.dt.place,
         tr("{value} takes {steps} steps through one contact; at most {most} are allowed, so use "
            "{least} or more",
            {{"value", exact(setup.step())},
             {"steps", rough(steps)},
             {"most", rough(most)},
             {"least", rough(roundUp(setup.contactTime() / most))}}));
  }
  return setup;
}

}  // namespace locus
