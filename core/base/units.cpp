#include "core/base/units.hpp"

namespace locus {

std::string Units::of(Dimension dimension) const {
  if (length.empty()) return {};
  const bool hasMass = dimension == Dimension::Momentum || dimension == Dimension::Energy ||
                       dimension == Dimension::Force;
  if (hasMass && mass.empty()) return {};
  const bool si = length == "m" && mass == "kg" && time == "s";
  switch (dimension) {
    case Dimension::Length:
      return length;
    case Dimension::Mass:
      return mass;
    case Dimension::Time:
      return time;
    case Dimension::Speed:
      return length + "/" + time;
    case Dimension::Spin:
      return "rad/" + time;
    case Dimension::Momentum:
      return mass + "·" + length + "/" + time;
    case Dimension::Energy:
      return si ? "J" : mass + "·" + length + "²/" + time + "²";
    case Dimension::Force:
      return si ? "N" : mass + "·" + length + "/" + time + "²";
    case Dimension::None:
      break;
  }
  return {};
}

std::string Units::suffix(Dimension dimension) const {
  const std::string unit = of(dimension);
  return unit.empty() ? unit : " " + unit;
}

std::string Units::titled(const std::string& name, Dimension dimension) const {
  const std::string unit = of(dimension);
  return unit.empty() ? name : name + " (" + unit + ")";
}

}  // namespace locus
