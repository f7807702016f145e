#pragma once

#include "core/tracks/measure/totals.hpp"

namespace locus {

/// For two estimates whose errors are independent.
inline Estimate sumOf(const Estimate& a, const Estimate& b) {
  return {a.value + b.value, std::hypot(a.error, b.error)};
}

/// What a lab report gives of one ball before or after the hit, in the units of the file and of the
/// masses.
struct PuckState {
  std::string name;  ///< Such as "striker before".
  Estimate speed;
  std::array<Estimate, 2> velocity;  ///< Along x and y.
  std::array<Estimate, 2> momentum;
  std::optional<Estimate> spin;
  Estimate energyOfMotion;
  Estimate energyOfRotation;  ///< Zero if the spin is not known.

  [[nodiscard]] Estimate energy() const { return sumOf(energyOfMotion, energyOfRotation); }
};

/// The striker before and after, and then the target.
std::array<PuckState, 4> puckStates(const Measurement& shot);

/// Rounded to the first digit of the error, with one exponent if it needs any: "0.482 ± 0.003" or
/// "(1.385 ± 0.002)e6".
std::string withError(const Estimate& estimate);

/// The separation with its error, or else what became of the balls.
std::string separationText(const Measurement& shot);

/// Rows of text under a row of headings with units.
using TextRows = std::vector<std::vector<std::string>>;

/// The velocities, and then the momenta and energies with their totals.
std::array<TextRows, 2> puckTables(const Measurement& shot);

/// Whether the total momentum and the energy were kept within their errors, each in a sentence.
std::string verdictOnMomentum(const Measurement& shot);
std::string verdictOnEnergy(const Measurement& shot);

}  // namespace locus
