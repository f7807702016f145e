#pragma once

#include "core/tracks/measure/totals.hpp"

namespace locus {

/// What a lab report gives of one ball before or after the hit, in the units of the file and of the
/// masses.
struct PuckState {
  std::string name;                  ///< Such as "striker before".
  std::array<Estimate, 2> velocity;  ///< Along x and y.
  std::array<Estimate, 2> momentum;
  std::optional<Estimate> spin;
  Estimate energy;  ///< With that of the spin, if it is known.
};

/// The striker before and after, and then the target.
std::array<PuckState, 4> puckStates(const Measurement& shot);

/// "0.482 ± 0.003": to the first digit of the error.
std::string withError(const Estimate& estimate);

/// The same states and then the totals, as rows of text under a row of headings with units.
std::vector<std::array<std::string, 7>> puckTable(const Measurement& shot);

/// Whether the total momentum was kept within its error, in a sentence.
std::string verdictOnMomentum(const Measurement& shot);

}  // namespace locus
