#pragma once

#include <span>

#include "core/math/angle.hpp"
#include "core/shot/setup.hpp"
#include "core/tracks/measure/measurement.hpp"

namespace locus {

/// The restitution, the friction and the tangential restitution of rigid pucks, in that order.
using ModelParameters = std::array<double, 3>;

inline constexpr std::array<std::string_view, 3> parameterKeys{"restitution", "friction",
                                                               "tangential_restitution"};

Setup rigidModel(const ModelParameters& parameters, double inertia);

struct FittedShot {
  std::size_t index = 0;  ///< In the list of measurements.
  /// From a fit that left this shot out; nothing if there was no other, or the shot has no
  /// separation.
  std::optional<Angle> predicted;
  std::optional<Angle> withoutFriction;  ///< The same with the friction taken away.
};

struct ModelFit {
  ModelParameters values{};
  /// One standard error each; nothing where the recordings do not fix the value.
  std::array<std::optional<double>, 3> uncertainties;
  std::vector<FittedShot> shots;
  std::optional<Angle> medianMiss;      ///< Of the predicted separations.
  std::optional<Angle> worstTenthMiss;  ///< A tenth of them miss by this much or more.
  std::vector<std::string> leftOut;     ///< One message for each recording that was not used.
  Warnings warnings;
};

/// The contact model whose outgoing directions are closest to the measured ones. The shots need
/// their arrivals. Refuses if no shot is usable.
ModelFit fitModel(std::span<const Measurement> shots);

}  // namespace locus
