#include "core/picture/wording.hpp"

#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/lab/explanation.hpp"

namespace locus {
namespace {

std::string withMinus(std::string text) {
  for (std::size_t at = text.find('-'); at != std::string::npos; at = text.find('-')) {
    text.replace(at, 1, "−");
  }
  return text;
}

}  // namespace

std::string numberLabel(double value, int digits) {
  return withMinus(rough(value, digits));
}

std::string degreesLabel(Angle angle, int decimals) {
  return withMinus(fixed(angle.degrees(), decimals)) + "°";
}

std::string separationLabel(const Shot& shot) {
  const std::optional<Angle> separation = shot.separation();
  return separation ? degreesLabel(*separation, shownDecimals) : std::string(nameOf(shot.outcome));
}

std::string materialCaption(const Material& material) {
  return fmt::format("{}{} · restitution {}", nameOf(material.law()),
                     material.isRigid() ? "" : ", stiffness " + numberLabel(material.stiffness()),
                     numberLabel(material.restitution(), 6));
}

std::string setupCaption(const Setup& setup) {
  const std::string stepping =
      fmt::format(" · {}, step {}", nameOf(setup.integrator), numberLabel(setup.step(), 3));
  return fmt::format("masses {}, {} · radii {}, {} · speed {} · {}{}",
                     numberLabel(setup.striker.mass, 6), numberLabel(setup.target.mass, 6),
                     numberLabel(setup.striker.radius), numberLabel(setup.target.radius),
                     numberLabel(setup.speed), materialCaption(setup.material),
                     setup.material.isRigid() ? "" : stepping);
}

}  // namespace locus
