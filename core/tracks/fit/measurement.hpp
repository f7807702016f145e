#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/math/angle.hpp"
#include "core/tracks/fit/collision.hpp"

namespace locus {

struct Pucks {
  double strikerMass = 1;
  double targetMass = 1;
  std::optional<double> reach;  ///< The sum of the radii, in the tracks' unit.
};

/// One cause's part of the shortfall from 90 degrees; negative if it widens the angle.
struct Share {
  std::string_view name;
  Angle shortfall;
};

/// Starting from the ideal shot at the measured cut, each cause is switched on in this order, and
/// is charged with the change that it makes. They add up to the whole shortfall.
using Shortfall = std::array<Share, 5>;

struct Separation {
  Angle angle;
  Angle uncertainty;  ///< One standard error.
  Shortfall shortfall;
};

struct Measurement {
  std::string file;
  std::string columns;  ///< Which were used, for what.
  Pucks pucks;
  Collision collision;
  std::optional<Separation> separation;  ///< Nothing if a puck stops, and so has no direction.
  Angle
      cut;  ///< From the line of centres to the striker's path; positive as for a positive offset.
  double restitution = 0;
  double restitutionUncertainty = 0;  ///< One standard error.
  double momentumChange = 0;          ///< The size of the change, relative to the momentum before.
  double energyChange = 0;            ///< Relative; of the centres' motion, without spin.
  Warnings warnings;
  /// The striker's and the target's marks near the hit, for pictures.
  std::array<std::vector<TrackPoint>, 2> marks;
};

/// `tracks` holds two pucks. Refuses, naming `file`, if they never collide.
Measurement measure(const TrackFile& tracks, const std::string& file, const Pucks& pucks);

}  // namespace locus
