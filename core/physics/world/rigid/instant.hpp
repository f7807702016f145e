#pragma once

#include <array>
#include <vector>

#include "core/physics/world/rigid/resting.hpp"
#include "core/physics/world/simulation.hpp"

namespace locus {

/// The hits that fall at one time, solved together. Those that they cause follow as the next set
/// (generalised reflections: Smith and others, 2012). That sends one ball out of a cradle, and
/// keeps a symmetric break symmetric.
class Instant {
public:
  Instant(Flights& flights, Links& links, const Resting& resting, HitSink sink)
      : flights_(&flights), links_(&links), resting_(&resting), sink_(std::move(sink)) {}

  /// Applies the impulses of the hits at `places` in the links, and returns them.
  std::span<const Constraint> resolve(std::span<const std::uint32_t> places, double now);

  /// Whether any of the pairs last resolved now rests.
  [[nodiscard]] bool anyRests() const;

private:
  bool gather();
  void add(const Link& link);
  void joinJams();
  void releaseKnocked();

  Flights* flights_;
  Links* links_;
  const Resting* resting_;
  HitSink sink_;
  double now_ = 0;
  std::vector<std::uint32_t> places_;
  std::vector<Constraint> hits_;             ///< One for each place.
  std::vector<std::array<Vec2, 2>> before_;  ///< Velocities, likewise.
};

}  // namespace locus
