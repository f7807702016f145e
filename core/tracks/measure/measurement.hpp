#pragma once

#include <map>

#include "core/base/units.hpp"
#include "core/tracks/measure/collision.hpp"

namespace locus {

/// Stands for the unit of the masses where nothing names it.
inline constexpr std::string_view unknownMassUnit = "M";

/// What the user says about the balls, which their tracks do not show.
struct Pucks {
  double strikerMass = 1;
  double targetMass = 1;
  std::optional<double> reach;  ///< The sum of the radii, in the tracks' unit.
  /// If there are any, they replace the two above. They are in the order of all tracks, or of the
  /// two that hit.
  std::vector<double> massesInOrder = {};
  std::map<std::string, double> massesByName = {};  ///< The names are in lower case.
  bool hasMasses = false;  ///< If not, the file's own are used, if it has any.
  double massError = 0;
  double strikerShareOfReach = 0.5;
  double inertia = discInertia;  ///< The moment of inertia over mass x radius^2.
  Units units = {};              ///< For what the file does not say.
};

/// One cause's part of the shortfall from 90 degrees; negative if it widens the angle.
struct Share {
  std::string_view name;
  std::optional<Angle> shortfall;  ///< Nothing if it cannot be measured.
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

struct Measurement {
  std::string file;
  std::string author = {};
  std::size_t hit = 1;  ///< Which of the recording's hits it is, from 1.
  std::size_t hits = 1;
  std::array<std::string, 2> names;  ///< Of the striker's track and the target's.
  std::string columns;               ///< Which columns gave the time and the positions.
  Pucks pucks;                       ///< With the masses and units that apply to this hit.
  Collision collision;
  std::optional<Separation> separation;  ///< Only balls that scatter have one.
  MeasuredOutcome outcome = MeasuredOutcome::Scattered;
  /// From the marks before the hit alone. If there is a model, it gives the outgoing velocities.
  std::optional<HitState> arrival = {};
  std::optional<HitState> prediction = {};
  /// The angle from the line of centres to the striker's path. It has the sign of the offset.
  Angle cut;
  double restitution = 0;
  double restitutionUncertainty = 0;  ///< One standard error.
  double momentumChange = 0;          ///< The size of the change, relative to the momentum before.
  double energyChange = 0;            ///< The relative change in kinetic energy, without spin.
  Findings findings;
  std::string unusable = {};  ///< Why no model should be fitted to it; empty if one may be.

  [[nodiscard]] Warnings warnings() const { return warningsIn(findings); }
  [[nodiscard]] std::vector<std::string> notes() const { return notesIn(findings); }
  /// The file's name, and the hit's number if it has several.
  [[nodiscard]] std::string label() const;
};

/// The marks at a hit cannot be those of two balls.
class FailedTracking : public Error {
public:
  using Error::Error;
};

/// Measures one hit of a recording. Its errors name `file`.
Measurement measure(const Recording& recording, const Collision& hit, const std::string& file,
                    const Pucks& pucks);

}  // namespace locus
