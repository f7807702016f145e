#include "core/picture/draw/labels.hpp"

#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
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

std::string spinCaption(const Setup& setup) {
  std::string text;
  if (setup.striker.spin != 0 || setup.target.spin != 0)
    text += fmt::format(" · spins {}, {}", numberLabel(setup.striker.spin),
                        numberLabel(setup.target.spin));
  if (setup.material.exertsTorque() || setup.cloth)
    text += " · inertia " + numberLabel(setup.inertia);
  if (setup.cloth)
    text += fmt::format(" · cloth {}, roll {}", numberLabel(setup.cloth->friction),
                        numberLabel(setup.cloth->roll));
  if (setup.tableFriction > 0) text += " · table friction " + numberLabel(setup.tableFriction);
  if (setup.cloth && setup.cloth->rollingResistance > 0)
    text += ", resistance " + numberLabel(setup.cloth->rollingResistance);
  return text;
}

std::string contactCaption(const Material& material, const Integrator& integrator, double dt,
                           const Units& units) {
  if (material.isSticky()) return "sticky";
  std::string restitution = "restitution " + numberLabel(material.restitution(), 6);
  const Friction friction = material.friction();
  if (friction.coefficient > 0) restitution += " · friction " + numberLabel(friction.coefficient);
  if (friction.coefficient > 0 && friction.tangentialRestitution > 0)
    restitution += ", tangential restitution " + numberLabel(friction.tangentialRestitution);
  if (material.isRigid()) return "rigid · " + restitution;
  return fmt::format("{}, stiffness {} · {} · {}, step {}", nameOf(material.law()),
                     numberLabel(material.stiffness()), restitution, nameOf(integrator),
                     quantityLabel(dt, units, Dimension::Time, 3));
}

}  // namespace

std::string numberLabel(double value, int digits) {
  return withMinus(rough(value, digits));
}

std::string quantityLabel(double value, const Units& units, Dimension dimension, int digits) {
  return numberLabel(value, digits) + units.suffix(dimension);
}

std::string shotLabel(double offset, const Appearance& look) {
  return (look.varied.empty() ? "" : look.varied + ", ") + "offset " +
         quantityLabel(offset, look.units, Dimension::Length, 6);
}

std::string valueLabel(const Variation& variation, double value, const Units& units) {
  return variation.label + " " + quantityLabel(value, units, variation.dimension);
}

std::string stuckLabel(const Setup& setup, const Shot& shot, const Units& units) {
  const Vec2 centre =
      (shot.strikerVelocity * setup.striker.mass + shot.targetVelocity * setup.target.mass) /
      setup.totalMass();
  return fmt::format("They move on together at speed {}, turn at {}, and lose {}% of the energy",
                     quantityLabel(length(centre), units, Dimension::Speed, 3),
                     quantityLabel(shot.spinAfter.x, units, Dimension::Spin, 3),
                     numberLabel(-100 * shot.energyChange, 3));
}

std::string degreesLabel(Angle angle, int decimals) {
  return withMinus(fixed(angle.degrees(), decimals)) + "°";
}

std::string frameLabel(Frame frame) {
  return frame == Frame::Lab ? "" : " in the centre-of-mass frame";
}

std::string separationLabel(Frame frame, const Setup& setup, const Shot& shot) {
  const std::optional<Angle> separation = directionsIn(frame, setup, shot).separation;
  if (separation) return degreesLabel(*separation, shownDecimals);
  return std::string(shot.outcome == Outcome::Scattered ? "one stops" : nameOf(shot.outcome));
}

std::string setupCaption(const Setup& setup, const Units& units) {
  std::string speeds = quantityLabel(setup.speed, units, Dimension::Speed);
  if (setup.targetMoves())
    speeds += fmt::format(", target {} at {}",
                          quantityLabel(length(setup.targetVelocity), units, Dimension::Speed),
                          degreesLabel(heading(setup.targetVelocity), 0));
  return fmt::format(
      "masses {}, {} · radii {}, {} · speed {} · {}", numberLabel(setup.striker.mass, 6),
      quantityLabel(setup.target.mass, units, Dimension::Mass, 6),
      numberLabel(setup.striker.radius),
      quantityLabel(setup.target.radius, units, Dimension::Length), speeds,
      contactCaption(setup.material, setup.integrator, setup.step(), units) + spinCaption(setup));
}

std::string worldCaption(const World& world, const Units& units) {
  return fmt::format("{} ball{} · {}", world.balls.size(), world.balls.size() == 1 ? "" : "s",
                     contactCaption(world.material, world.integrator, world.dt, units));
}

}  // namespace locus
