#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace locus {

/// Twelfth order: Gragg's midpoint rule in 2 to 12 substeps, extrapolated to a substep of zero
/// (Gragg, 1965; Bulirsch and Stoer, 1966). That needs a smooth force, so it works on one contact
/// at a time, from first touch to parting; see regularised_contact.hpp. A linear spring takes the
/// quicker way of taylor_contact.hpp.
struct Precise {
  static constexpr std::string_view name = "precise";
  /// Each stage adds two to the order. Only the changes are extrapolated, since the weights magnify
  /// rounding. `State` needs `plus(other, weight)`.
  template <int Stages = 6, class Rate, class State, class Real>
  static State stepOf(const Rate& rate, const State& from, const Real& dt) {
    static constexpr std::array<double, Stages + 1> weight = weights<Stages>();
    const State first = rate(from);
    State sum;
    for (int stage = 1; stage <= Stages; ++stage) {
      const Real substep = dt / static_cast<double>(2 * stage);
      State behind;
      State change = State().plus(first, substep);
      for (int i = 1; i < 2 * stage; ++i)
        behind = std::exchange(change, behind.plus(rate(from.plus(change, 1.0)), substep * 2.0));
      sum = sum.plus(change, weight[static_cast<std::size_t>(stage)]);
    }
    return from.plus(sum, 1.0);
  }

private:
  /// The rule is symmetric in time, so its error is a series in even powers of the substep. These
  /// are Lagrange's weights for a polynomial in 1 / substeps^2, at zero.
  template <int Stages>
  static constexpr std::array<double, Stages + 1> weights() {
    std::array<double, Stages + 1> all{};
    for (int substeps = 1; substeps <= Stages; ++substeps) {
      double numerator = 1;
      double denominator = 1;
      for (int other = 1; other <= Stages; ++other) {
        if (other == substeps) continue;
        numerator *= substeps * substeps;
        denominator *= substeps * substeps - other * other;
      }
      all[static_cast<std::size_t>(substeps)] = numerator / denominator;
    }
    return all;
  }
};

}  // namespace locus
