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

std::string contactCaption(const Material& material, const Integrator& integrator, double dt) {
  const std::string restitution = "restitution " + numberLabel(material.restitution(), 6);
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
  return fmt::format("masses {}, {} · radii {}, {} · speed {} · {}",
                     numberLabel(setup.striker.mass, 6), numberLabel(setup.target.mass, 6),
                     numberLabel(setup.striker.radius), numberLabel(setup.target.radius),
                     numberLabel(setup.speed),
                     contactCaption(setup.material, setup.integrator, setup.step()));
}

std::string worldCaption(const World& world) {
  return fmt::format("{} ball{} · {}", world.balls.size(), world.balls.size() == 1 ? "" : "s",
                     contactCaption(world.material, world.integrator, world.dt));
}

}  // namespace locus
