#include "core/base/units.hpp"

#include <cmath>

namespace locus {

std::string Units::of(Dimension dimension) const {
  if (length.empty()) return {};
  const bool hasMass = dimension == Dimension::Momentum || dimension == Dimension::Energy ||
                       dimension == Dimension::Force;
  if (hasMass && mass.empty()) return {};
  const bool si = isSi();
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

ShownUnit Units::shown(Dimension dimension, double typical) const {
  constexpr double mev = 1.602176634e-13;
  if (nuclear && isSi()) {
    if (dimension == Dimension::Length) return {"fm", 1e-15};
    if (dimension == Dimension::Mass) return {"u", 1.66053907e-27};
    if (dimension == Dimension::Energy)
      return std::abs(typical) < mev ? ShownUnit{"keV", mev / 1000} : ShownUnit{"MeV", mev};
  }
  return {of(dimension)};
}

std::string Units::suffix(Dimension dimension) const {
  const std::string unit = of(dimension);
  return unit.empty() ? unit : " " + unit;
}

std::string Units::titled(const std::string& name, Dimension dimension) const {
  return ShownUnit{of(dimension)}.titled(name);
}

}  // namespace locus
