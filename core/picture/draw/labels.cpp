#include "core/picture/draw/labels.hpp"

#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/physics/world/scales.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/shot/explanation.hpp"

namespace locus {
namespace {

std::string withMinus(std::string text) {
  for (std::size_t at = text.find('-'); at != std::string::npos; at = text.find('-')) {
    text.replace(at, 1, "−");
  }
  return text;
}

/// The first of two numbers, which leaves its unit to the second.
std::string firstOfTwo(double value, const Units& units, Dimension dimension, int digits = 4) {
  return numberLabel(value / units.shown(dimension, value).size, digits);
}

std::string spinCaption(const Setup& setup) {
  std::string text;
  if (setup.striker.spin != 0 || setup.target.spin != 0)
    text += " · " + tr("spins {first}, {second}", numberLabel(setup.striker.spin),
                       numberLabel(setup.target.spin));
  if (setup.material.exertsTorque() || setup.cloth)
    text += " · " + tr("inertia {value}", numberLabel(setup.inertia));
  if (setup.cloth)
    text += " · " + tr("cloth {friction}, roll {roll}", numberLabel(setup.cloth->friction),
                       numberLabel(setup.cloth->roll));
  if (setup.tableFriction > 0)
    text += " · " + tr("table friction {value}", numberLabel(setup.tableFriction));
  if (setup.cloth && setup.cloth->rollingResistance > 0)
    text += ", " + tr("resistance {value}", numberLabel(setup.cloth->rollingResistance));
  return text;
}

std::string contactCaption(const Material& material) {
  if (material.isSticky()) return tr("sticky");
  if (material.actsAtDistance())
    return tr(nameOf(material.law())) + ", " +
           tr("strength {value}", numberLabel(material.strength()));
  std::string text = material.isRigid()
                         ? tr("rigid")
                         : tr(nameOf(material.law())) + ", " +
                               tr("stiffness {value}", numberLabel(material.stiffness()));
  text += " · " + tr("restitution {value}", numberLabel(material.restitution(), 6));
  const Friction friction = material.friction();
  if (friction.coefficient > 0)
    text += " · " + tr("friction {value}", numberLabel(friction.coefficient));
  if (friction.coefficient > 0 && friction.tangentialRestitution > 0)
    text +=
        ", " + tr("tangential restitution {value}", numberLabel(friction.tangentialRestitution));
  return text;
}

/// Whether the step differs from the one that these balls would get by default, were none squeezed
/// at the start.
bool hasOwnStep(const World& world) {
  const Scales scales = scalesOf(world, 0);
  return scales.fastest > 0 && world.dt != scales.safeStep;
}

std::string stepCaption(const Integrator& integrator, double dt, const Units& units) {
  return " · " + tr(nameOf(integrator)) + ", " +
         tr("step {time}", quantityLabel(dt, units, Dimension::Time, 3));
}

}  // namespace

std::string numberLabel(double value, int digits) {
  return withMinus(localNumber(rough(value, digits)));
}

std::string quantityLabel(double value, const Units& units, Dimension dimension, int digits) {
  const ShownUnit unit = units.shown(dimension, value);
  return numberLabel(value / unit.size, digits) + (unit.name.empty() ? "" : " " + unit.name);
}

std::string speedLabel(double speed, const Units& units, int digits) {
  return tr("speed {speed}", quantityLabel(speed, units, Dimension::Speed, digits));
}

std::string shotLabel(double offset, const Appearance& look) {
  return (look.varied.empty() ? "" : look.varied + ", ") +
         // TRANSLATORS: This label is what other texts take as {shot}.
         tr("offset {length}", quantityLabel(offset, look.units, Dimension::Length, 6));
}

std::string valueLabel(const Variation& variation, double value, const Units& units) {
  return tr(variation.label) + " " + quantityLabel(value, units, variation.dimension);
}

std::string stuckLabel(const Setup& setup, const Shot& shot, const Units& units) {
  const Vec2 centre =
      (shot.strikerVelocity * setup.striker.mass + shot.targetVelocity * setup.target.mass) /
      setup.totalMass();
  return tr(
      "They move on together at speed {speed}, turn at {spin}, and lose {percent}% of the energy",
      quantityLabel(length(centre), units, Dimension::Speed, 3),
      quantityLabel(shot.spinAfter.x, units, Dimension::Spin, 3),
      numberLabel(-100 * shot.energyChange, 3));
}

std::string degreesLabel(Angle angle, int decimals) {
  return withMinus(localNumber(fixed(angle.degrees(), decimals))) + "°";
}

std::string inFrame(Frame frame, const std::string& angle) {
  return frame == Frame::Lab ? angle : tr("{angle} in the centre-of-mass frame", angle);
}

std::string separationLabel(Frame frame, const Setup& setup, const Shot& shot) {
  const std::optional<Angle> separation = directionsIn(frame, setup, shot).separation;
  if (separation) return degreesLabel(*separation, shownDecimals);
  return shot.outcome == Outcome::Scattered ? tr("one stops") : tr(nameOf(shot.outcome));
}

std::string setupCaption(const Setup& setup, const Units& units) {
  std::string text =
      tr("masses {first}, {second}", firstOfTwo(setup.striker.mass, units, Dimension::Mass, 6),
         quantityLabel(setup.target.mass, units, Dimension::Mass, 6)) +
      " · " +
      tr("radii {first}, {second}", firstOfTwo(setup.striker.radius, units, Dimension::Length),
         quantityLabel(setup.target.radius, units, Dimension::Length)) +
      " · " + speedLabel(setup.speed, units, 4);
  if (setup.targetMoves())
    text += ", " + tr("target {speed} at {angle}",
                      quantityLabel(length(setup.targetVelocity), units, Dimension::Speed),
                      degreesLabel(heading(setup.targetVelocity), 0));
  text += " · " + contactCaption(setup.material);
  if (setup.isRelativistic())
    text += " · " +
            tr("speed of light {speed}", quantityLabel(setup.lightSpeed, units, Dimension::Speed));
  Setup usual = setup;
  usual.dt.reset();
  if (!setup.material.isRigid() &&
      (setup.step() != usual.step() || !std::holds_alternative<Precise>(setup.integrator)))

    text += stepCaption(setup.integrator, setup.step(), units);
  return text + spinCaption(setup);
}

std::string worldCaption(const World& world, const Units& units) {
  std::string text = trPlural("{count} ball", "{count} balls", world.balls.size()) + " · " +
                     contactCaption(world.material);
  if (world.table && world.table->cloth > 0)
    text += " · " + tr("cloth {cloth}, rolling resistance {resistance}",
                       numberLabel(world.table->cloth), numberLabel(world.table->slowing));
  else if (world.table && world.table->slowing > 0)
    text += " · " + tr("table friction {value}", numberLabel(world.table->slowing));
  if (world.material.isSoft() &&
      (!std::holds_alternative<Verlet>(world.integrator) || hasOwnStep(world)))
    text += stepCaption(world.integrator, world.dt, units);
  return text;
}

}  // namespace locus
