#include "core/picture/draw/labels.hpp"

#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/lab/explanation.hpp"
#include "core/picture/figures/shot_loci.hpp"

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
  if (setup.material.hasFriction() || setup.cloth)
    text += " · inertia " + numberLabel(setup.inertia);
  if (setup.cloth)
    text += fmt::format(" · cloth {}, roll {}", numberLabel(setup.cloth->friction),
                        numberLabel(setup.cloth->roll));
  if (setup.cloth && setup.cloth->rollingResistance > 0)
    text += ", resistance " + numberLabel(setup.cloth->rollingResistance);
  return text;
}

std::string contactCaption(const Material& material, const Integrator& integrator, double dt) {
  std::string restitution = "restitution " + numberLabel(material.restitution(), 6);
  const Coulomb coulomb = material.coulomb();
  if (coulomb.friction > 0) restitution += " · friction " + numberLabel(coulomb.friction);
  if (coulomb.friction > 0 && coulomb.tangentialRestitution > 0)
    restitution += ", tangential restitution " + numberLabel(coulomb.tangentialRestitution);
  if (material.isRigid()) return "rigid · " + restitution;
  return fmt::format("{}, stiffness {} · {} · {}, step {}", nameOf(material.law()),
                     numberLabel(material.stiffness()), restitution, nameOf(integrator),
                     numberLabel(dt, 3));
}

}  // namespace

std::string numberLabel(double value, int digits) {
  return withMinus(rough(value, digits));
}

std::string degreesLabel(Angle angle, int decimals) {
  return withMinus(fixed(angle.degrees(), decimals)) + "°";
}

std::string frameLabel(Frame frame) {
  return frame == Frame::Lab ? "" : " in the centre-of-mass frame";
}

std::string separationLabel(Frame frame, const Setup& setup, const Shot& shot) {
  const std::optional<Angle> separation = directionsIn(frame, setup, shot).separation;
  return separation ? degreesLabel(*separation, shownDecimals) : std::string(nameOf(shot.outcome));
}

std::string setupCaption(const Setup& setup) {
  return fmt::format(
      "masses {}, {} · radii {}, {} · speed {} · {}", numberLabel(setup.striker.mass, 6),
      numberLabel(setup.target.mass, 6), numberLabel(setup.striker.radius),
      numberLabel(setup.target.radius), numberLabel(setup.speed),
      contactCaption(setup.material, setup.integrator, setup.step()) + spinCaption(setup));
}

std::string worldCaption(const World& world) {
  return fmt::format("{} ball{} · {}", world.balls.size(), world.balls.size() == 1 ? "" : "s",
                     contactCaption(world.material, world.integrator, world.dt));
}

}  // namespace locus
