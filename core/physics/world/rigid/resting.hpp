#pragma once

#include "core/physics/world/rigid/links.hpp"

namespace locus {

/// Contacts that last. Hit by hit they would take for ever (inelastic collapse), so a pair that
/// keeps hitting, and slowly, is taken to rest. Resting pairs are solved together for a short slice
/// of time (Moreau, 1988), while every other hit stays exact.
class Resting {
public:
  explicit Resting(const Flights& flights);

  /// The length of a slice.
  [[nodiscard]] double slice() const { return slice_; }

  /// Hits within this time of each other are in quick succession.
  [[nodiscard]] double recent() const { return 8 * slice_; }

  /// A resting pair that closes faster than this has a hit like any other.
  [[nodiscard]] double slowSpeed() const { return 3 * slop_ / slice_; }

  /// Fits the slice to the balls' present speeds.
  void adapt(const Flights& flights);

  /// Notes a hit at a closing speed of `approach`. Returns whether it is to have no rebound.
  bool absorbs(Link& link, double now, double approach) const;

  /// Whether a pair is caught in an endless run of hits, which only solving them together can end.
  [[nodiscard]] bool jams(const Link& link, double now) const;

  /// For balls that have all been brought to one time: lets go of the pairs that have parted, and
  /// gives the balls of the others velocities that last through a slice. False if none rests.
  bool support(Flights& flights, std::span<Link> links);

private:
  double smallest_;  ///< Radius.
  double slop_;      ///< The gap that counts as touching, and about the deepest that a ball sinks.
  std::uint32_t rattlesToJam_;
  double slice_ = 0;
  std::vector<Constraint> speeds_;
  std::vector<Constraint> places_;
  std::vector<Link*> resting_;
};

}  // namespace locus
