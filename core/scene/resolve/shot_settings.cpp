#include "core/scene/resolve/shot_settings.hpp"

#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/shot.hpp"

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
      failAt(needsCloth->place,
             "{value} has no meaning without a table; give --cloth, such as 0.2, or leave it out",
             **needsCloth);
    return std::nullopt;
  }
  if (*settings.targetSpeed > 0)
    failAt(settings.targetSpeed.place,
           "{value} is not allowed with --cloth, where the target must rest; use 0, or leave out "
           "the cloth",
           *settings.targetSpeed);
  if (!std::holds_alternative<Rigid>(*settings.contact))
    failAt(settings.cloth.place,
           "a table takes rigid balls, and not {contact}; use --contact rigid, or leave it out",
           nameOf(*settings.contact));
  if (*settings.tangentialRestitution != 0)
    failAt(settings.tangentialRestitution.place,
           "{value} has no meaning with --cloth, where a hit at most ends the slip; use 0",
           *settings.tangentialRestitution);
  if (*settings.rollingResistance > 0 && *settings.rollingResistance < limits::smallest)
    failAt(settings.rollingResistance.place, "{value} is too small; use 0, or {least} or more",
           *settings.rollingResistance, limits::smallest);
  return Cloth{*settings.cloth, settings.roll.value.value_or(Cloth{}.roll),
               *settings.rollingResistance, *settings.spinDecay};
}

double tableFrictionOf(const Settings& settings) {
  const Setting<double>& friction = settings.tableFriction;
  if (*friction == 0) return 0;
  if (!std::holds_alternative<Rigid>(*settings.contact) || settings.cloth.given ||
      *settings.targetSpeed > 0)
    failAt(friction.place,
           "{value} is for rigid discs and a target at rest; use --contact rigid, with no --cloth "
           "or --target-speed",
           *friction);
  if (*friction < limits::smallest)
    failAt(friction.place, "{value} is too small; use 0, or {least} or more", *friction,
           limits::smallest);
  return *friction;
}

Vec2 targetVelocityOf(const Settings& settings) {
  const double degrees = *settings.targetHeading;
  if (!settings.targetSpeed.given && degrees != 0)
    failAt(settings.targetHeading.place,
           "{value} has no meaning for a target at rest; give --target-speed, or leave it out",
           degrees);
  if (*settings.targetSpeed > 0 && *settings.targetSpeed < limits::smallest)
    failAt(settings.targetSpeed.place, "{value} is too small; use 0, or {least} or more",
           *settings.targetSpeed, limits::smallest);
  Vec2 direction = Angle::fromDegrees(degrees).direction();
  // Pi is not a double, so a right angle would leave a trace of the other component.
  if (std::fmod(degrees, 90) == 0) direction = {std::round(direction.x), std::round(direction.y)};
  return direction * *settings.targetSpeed + Vec2{};
}

/// Refuses the first of `fields` that differs from its default.
void refuseUnmodelled(const Settings& settings, std::initializer_list<Field> fields,
                      const std::string& model) {
  for (const Field& field : fields) {
    const SettingSpec& spec = specOf(field);
    const std::optional<std::string> text = givenText(settings, spec);
    if (text && *text != spec.defaultText)
      failAt(std::visit([&](auto member) { return (settings.*member).place; }, field),
             "{value} is not modelled with {model}; leave it out", *text, model);
  }
}

void addStrength(const Settings& settings, Setup& setup) {
  using S = Settings;
  const std::optional<int> power = powerOf(*settings.contact);
  const std::string model = fmt::format("--contact {}", nameOf(*settings.contact));
  if (!power) {
    refuseUnmodelled(settings, {&S::strength}, model);
    return;
  }
  refuseUnmodelled(
      settings,
      {&S::restitution, &S::friction, &S::tangentialRestitution, &S::spin, &S::targetSpin}, model);
  const double strength =
      settings.strength.value.value_or(setup.relativeEnergy() * std::pow(setup.reach(), *power));
  setup.material.setStrength(strength);
  constexpr double mostReaches =
      1e6;  // Beyond this factor, the drawing and the head-on offset would mean nothing.
  const double reaches = setup.material.distanceStoring(setup.relativeEnergy()) / setup.reach();
  if ((strength < 0 && *power != 1) || !(abs(std::log(reaches)) < std::log(mostReaches)))
    failAt(settings.strength.place,
           "{value} is not allowed; it must stop a head-on shot within a factor of a million of "
           "the reach, and only inverse-square may be negative",
           strength);
}

void addLightSpeed(const Settings& settings, Setup& setup, Warnings& warnings) {
  using S = Settings;
  constexpr double inMetresASecond = 299'792'458;
  if (!settings.lightSpeed.given) {
    const Units units = readUnits(settings.units.text(), settings.units.place);
    if (units.of(Dimension::Speed) == "m/s" && setup.closingSpeed() > inMetresASecond / 10)
      warnings.push_back(
          tr("this is over a tenth of the speed of light, where Newton's laws give a wrong angle; "
             "for rigid balls, give --light-speed 299792458"));
    return;
  }
  if (!std::holds_alternative<Rigid>(*settings.contact))
    failAt(settings.lightSpeed.place,
           "only rigid balls are modelled near the speed of light; use --contact rigid, or leave "
           "it out");
  refuseUnmodelled(settings,
                   {&S::restitution, &S::friction, &S::spin, &S::targetSpin, &S::cloth,
                    &S::tableFriction, &S::targetSpeed, &S::frame, &S::showCentre},
                   "--light-speed");
  setup.lightSpeed = *settings.lightSpeed;
  if (setup.speed >= setup.lightSpeed)
    failAt(settings.speed.place,
           "{value} is not allowed; it must be below the speed of light, {light}", setup.speed,
           setup.lightSpeed);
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
         setup.material.stiffness(), rough(setup.closingSpeed(), 6), rough(roundUp(halfWay))));
  if (!*settings.allowUnstable) throw TooSoft(problem);
  warnings.push_back(tr("unstable, not physics: {problem}", problem));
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
    failAt(settings.integrator.place,
           "precise cannot follow an unstable shot; use one with a fixed step, such as verlet or "
           "euler");
  return chosen;
}

}  // namespace

double stepsPerContact(const Setup& setup) {
  return setup.material.isRigid() ? 0 : setup.contactTime() / setup.step();
}

void checkApart(const Settings& settings, const Setup& setup, double offset) {
  if (setup.material.actsAtDistance() || std::hypot(setup.distance, offset) >= setup.reach())
    return;
  failAt(settings.distance.place,
         "at {value} the balls overlap at the start; it must be at least the sum of the radii, "
         "{least}",
         setup.distance, setup.reach());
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
  addStrength(settings, setup);
  addLightSpeed(settings, setup, warnings);
  setup.distance = settings.distance.value.value_or(usualDistance(setup));
  if (settings.stiffness.automatic) setup = setup.withAutoStiffness();
  const bool tooSoft = checkStiffEnough(settings, setup, warnings);
  setup.unstable = checkStepOf(settings, setup, warnings) || tooSoft;
  if (setup.unstable) setup.integrator = integratorForUnstable(settings);

  const double most = purpose == Purpose::Table ? limits::stepsPerContact : stepsPerPicturedContact;
  if (const double steps = stepsPerContact(setup); steps > most) {
    failAt(settings.dt.place,
           "{value} takes {steps} steps through one contact; at most {most} are allowed, so use "
           "{least} or more",
           setup.step(), rough(steps), rough(most), rough(roundUp(setup.contactTime() / most)));
  }
  return setup;
}

void checkNotFalling(const Setup& setup, double offset) {
  if (setup.material.strength() < 0 && isHeadOn(setup, offset))
    fail(
        "at --offset {offset} an attraction is head-on, and the points would fall into each other; "
        "use offsets of size {least} or more",
        offset, rough(roundUp(headOnOffset * setup.reach())));
}

}  // namespace locus
