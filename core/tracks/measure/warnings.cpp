#include "core/tracks/measure/warnings.hpp"

#include <algorithm>
#include <limits>

#include "core/base/text.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {
namespace {

void checkFits(Measurement& result) {
  const Collision& hit = result.collision;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const auto& [puck, name] :
       {std::pair{&hit.striker, "striker"}, std::pair{&hit.target, "target"}}) {
    for (const FittedSegment* segment : {&puck->before, &puck->after}) {
      fewest = std::min(fewest, segment->markCount);
      if (!segment->outlierTime) continue;
      result.warnings.push_back(
          fmt::format("the {}'s mark at {} s lies off its path, and was left out", name,
                      rough(*segment->outlierTime, 6)));
    }
  }
  // A line through two marks has no residuals from which to estimate its error.
  if (fewest <= 2) {
    result.warnings.emplace_back(
        fewest == 1 ? "a puck is marked only once before the hit, and is taken to be at rest"
                    : "one velocity rests on two frames alone, so its error is a guess");
  }
  if (result.restitutionUncertainty > usualRestitutionError) {
    result.warnings.push_back(
        fmt::format("the restitution is uncertain by {}, and so is the split between it and "
                    "friction: the line of centres is known only to {} degrees",
                    rough(result.restitutionUncertainty, 2), rough(hit.normalError.degrees(), 2)));
  }
  if (result.separation && hit.sensitivity.degrees() > usualSensitivity) {
    result.warnings.push_back(fmt::format(
        "the separation changes by {} degrees with the length of the fit, so a path is curved: a "
        "marker may be off centre, the table tilted, or the contact not yet over",
        rough(hit.sensitivity.degrees(), 2)));
  }
}

void checkRestitution(Measurement& result) {
  const double margin = 2 * result.restitutionUncertainty;
  if (result.restitution + margin >= 0 && result.restitution - margin <= 1 + usualEnergyGain)
    return;
  result.unusable = fmt::format("a restitution of {} cannot be", rough(result.restitution));
  result.warnings.push_back(
      result.unusable +
      (result.restitution < 0
           ? ": the contact may go on past the fit, or a marker be off centre"
           : ": a puck may still be pushed, or a marker be off centre on a spinning puck"));
}

void checkConservation(Measurement& result, const Conservation& totals) {
  const Collision& hit = result.collision;
  // An air track pushes its gliders sideways, so only the momentum along it is conserved.
  const double change = hit.alongOneLine ? abs(dot(totals.momentumChange, hit.normal()))
                                         : length(totals.momentumChange);
  // Opposite momenta cancel in the total, but their errors do not.
  const double relativeChange = change / totals.momentumMagnitudes;
  if (relativeChange > usualMomentumChange && change > warningSigmas * totals.momentumError) {
    result.warnings.push_back(fmt::format(
        "momentum is not conserved: it changes by {}%. Check the tracking, and "
        "--masses: by the changes in speed, the target's mass is {} times the striker's",
        rough(100 * result.momentumChange, 2),
        rough(length(hit.striker.outgoing - hit.striker.incoming) /
              length(hit.target.outgoing - hit.target.incoming))));
    if (relativeChange > unusableMomentumChange) result.unusable = "its momentum is not conserved";
  }
  if (result.energyChange > usualEnergyGain &&
      totals.energyChange > warningSigmas * totals.energyError) {
    result.warnings.push_back(
        fmt::format("energy rises by {}%: check the masses, and whether a puck was spinning or "
                    "still being pushed",
                    rough(100 * result.energyChange, 2)));
  }
}

void checkGeometry(Measurement& result) {
  const Collision& hit = result.collision;
  if (const std::optional<double> reach = result.pucks.reach;
      reach && abs(hit.distance() / *reach - 1) > usualDistanceError) {
    result.warnings.push_back(fmt::format(
        "the pucks {} at the given radii: their centres are {} apart at the hit, and the radii add "
        "up to {}. Radii are in the file's unit of length",
        hit.distance() > *reach ? "never touch" : "overlap", rough(hit.distance()), rough(*reach)));
    result.unusable = "its pucks do not meet at the given radii";
  }
}

}  // namespace

void addWarnings(Measurement& result, const Conservation& totals) {
  checkFits(result);
  checkRestitution(result);
  checkConservation(result, totals);
  checkGeometry(result);
}

}  // namespace locus::fit
