#pragma once

#include <span>
#include <vector>

#include "core/physics/world/rigid/flights.hpp"

namespace locus {

/// Two partners that could meet, and what they remember of their last hits.
struct Link {
  PartnerId first = 0;
  PartnerId second = 0;  ///< The higher of the two.
  double lastHit = -infinity;
  double load = 0;            ///< The force between them, while they rest.
  std::uint32_t repeats = 0;  ///< Hits in quick succession.
  std::uint32_t rattles = 0;  ///< Successive hits with next to no gap between them.
  bool resting = false;
};

/// The neighbour list of rigid balls. Each ball may stray a margin from where the list was made,
/// which is wider for a faster ball, and as wide for all as keeps the list short.
class Links {
public:
  explicit Links(const Flights& flights);

  /// Makes the list anew, for balls that have all been brought to `now`. A pair that rests, or has
  /// hit since `recent`, keeps its memory.
  void renew(const Flights& flights, double recent);

  /// The list holds for a ball until at least this long after its stored state.
  [[nodiscard]] double timeLeft(const Flights& flights, std::uint32_t ball) const;

  /// Places in `all`.
  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t ball) const {
    return std::span(members_).subspan(starts_[ball], starts_[ball + 1] - starts_[ball]);
  }

  std::vector<Link> all;

private:
  bool search(const Flights& flights, double typicalSpeed);
  void index(std::uint32_t count);

  double leastMargin_;
  double lookAhead_ = 0;  ///< The time that the margins are meant to last.
  std::vector<Vec2> anchor_;
  std::vector<double> margin_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
};

}  // namespace locus
