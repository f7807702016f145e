#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/math/angle.hpp"
#include "core/tracks/measure/collision.hpp"

namespace locus {

/// What the user says about the pucks, which their tracks do not show.
struct Pucks {
  double strikerMass = 1;
  double targetMass = 1;
  std::optional<double> reach;  ///< The sum of the radii, in the tracks' unit.
  /// If so, the first mass belongs to the file's first puck, whichever of them strikes.
  bool massesInFileOrder = false;
  double strikerShareOfReach = 0.5;
  double inertia = discInertia;  ///< The moment of inertia over mass x radius^2.
};

/// One cause's part of the shortfall from 90 degrees; negative if it widens the angle.
struct Share {
  std::string_view name;
  Angle shortfall;
};

/// Starting from the ideal shot at the measured cut, each cause is switched on in this order, and
/// its share is the change that it makes. The shares add up to the whole shortfall.
using Shortfall = std::array<Share, 5>;

struct Separation {
  Angle angle;
  Angle uncertainty;  ///< One standard error.
  Shortfall shortfall;
};

enum class MeasuredOutcome : std::uint8_t { Scattered, HeadOn, Stuck };

constexpr auto choiceNames(MeasuredOutcome /*type*/) {
  return std::to_array<std::string_view>({"scattered", "head-on", "stuck"});
}

/// The velocities that a contact model gives the pucks.
struct PredictedVelocities {
  Vec2 striker;
  Vec2 target;

  [[nodiscard]] Angle separation() const { return angleBetween(striker, target); }
};

struct Measurement {
  std::string file;
  std::string columns;  ///< Which columns gave the time and the positions.
  Pucks pucks;
  Collision collision;
  std::optional<Separation> separation;  ///< Only pucks that scatter have one.
  MeasuredOutcome outcome = MeasuredOutcome::Scattered;
  std::optional<PredictedVelocities> prediction = {};  ///< If a model was given or fitted.
  std::string lengthUnit = {};                         ///< Empty if the file gives none.
  /// The angle from the line of centres to the striker's path. It has the sign of the offset.
  Angle cut;
  double restitution = 0;
  double restitutionUncertainty = 0;  ///< One standard error.
  double momentumChange = 0;          ///< The size of the change, relative to the momentum before.
  double energyChange = 0;            ///< The relative change in kinetic energy, without spin.
  Warnings warnings;
  /// The striker's and the target's marks near the hit, for pictures.
  std::array<std::vector<TrackPoint>, 2> marks;

  /// Why no model should be fitted to it; empty if one may be.
  std::string unusable = {};
};

/// Measures the collision of the two pucks in `tracks`. If they never collide, it throws an error
/// that names `file`.
Measurement measure(const Recording& tracks, const std::string& file, const Pucks& pucks);

}  // namespace locus
