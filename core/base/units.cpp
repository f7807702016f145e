#include "core/base/units.hpp"

#include <array>
#include <cmath>

namespace locus {
namespace {

constexpr double atomicMass = 1.66053907e-27;  ///< Kilograms.

}  // namespace

std::optional<double> sizeInSi(std::string_view unit, Dimension dimension) {
  using enum Dimension;
  if (const std::size_t slash = unit.find('/'); dimension == Speed && slash != std::string::npos) {
    const std::optional<double> distance = sizeInSi(unit.substr(0, slash), Length);
    const std::optional<double> time = sizeInSi(unit.substr(slash + 1), Time);
    return distance && time ? std::optional(*distance / *time) : std::nullopt;
  }
  struct Known {
    std::string_view name;
    Dimension dimension;
    double size;
  };
  constexpr auto known =
      std::to_array<Known>({{"km", Length, 1e3},    {"m", Length, 1},       {"cm", Length, 1e-2},
                            {"mm", Length, 1e-3},   {"µm", Length, 1e-6},   {"um", Length, 1e-6},
                            {"nm", Length, 1e-9},   {"pm", Length, 1e-12},  {"fm", Length, 1e-15},
                            {"in", Length, 0.0254}, {"ft", Length, 0.3048}, {"kg", Mass, 1},
                            {"g", Mass, 1e-3},      {"mg", Mass, 1e-6},     {"u", Mass, atomicMass},
                            {"h", Time, 3600},      {"min", Time, 60},      {"s", Time, 1},
                            {"ms", Time, 1e-3},     {"µs", Time, 1e-6},     {"us", Time, 1e-6},
                            {"ns", Time, 1e-9},     {"rad/s", Spin, 1}});
  for (const Known& one : known) {
    if (one.name == unit && one.dimension == dimension) return one.size;
  }
  return std::nullopt;
}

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
      if (length == "m" && mass == "g" && time == "s") return "mJ";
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
    if (dimension == Dimension::Mass) return {"u", atomicMass};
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
