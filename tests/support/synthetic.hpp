#pragma once

#include <cstdint>
#include <string>

#include "core/math/angle.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus::test {

/// The first hit of a recording. Throws Error if there is none.
Measurement measure(const Recording& recording, const std::string& name, const Pucks& pucks);

/// An air-table shot worked out in closed form: a rest, a launch along +x, a hit at time 1, and a
/// wall.
struct Synthetic {
  double fps = 60;
  double noise = 0;  ///< The standard deviation of each coordinate, in metres.
  double cut = 30;   ///< Degrees.
  double speed = 0.7;
  double massRatio = 1;  ///< Target over striker.
  double restitution = 1;
  Vec2 targetVelocity;
  double friction = 0;  ///< Sideways impulse over the impulse along the line of centres.
  double drag = 0;      ///< Deceleration after the hit, as a fraction of the speed each second.
  double push = 0;      ///< Acceleration of the striker up to the hit, likewise.
  double flight = 0.5;  ///< Seconds from the launch to the hit, and from the hit to the wall.
  std::uint64_t seed = 1;

  [[nodiscard]] std::array<Vec2, 2> outgoing() const;
  [[nodiscard]] double separation() const {
    return angleBetween(outgoing()[0], outgoing()[1]).degrees();
  }
  [[nodiscard]] Recording tracks() const;
  [[nodiscard]] Measurement measured() const { return measure(tracks(), "", {1, massRatio, 0.05}); }
  /// Rows of t,x1,y1,x2,y2 with no heading.
  [[nodiscard]] std::string rows() const;
};

}  // namespace locus::test
