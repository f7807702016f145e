#include "core/tracks/measure/measurement.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/measure/conservation.hpp"
#include "core/tracks/measure/shortfall.hpp"
#include "core/tracks/measure/tuning.hpp"
#include "core/tracks/measure/warnings.hpp"

namespace locus {
namespace {

/// The angle between the outgoing paths, or nothing if a puck is too slow to have a direction.
std::optional<Separation> separationOf(const Measurement& result) {
  const Collision& hit = result.collision;
  double variance = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    const double speed = length(puck->outgoing);
    if (speed <= fit::stoppedSigmas * length(puck->outgoingError) +
                     fit::stoppedSpeed * length(hit.striker.incoming))
      return std::nullopt;

    variance += square(puck->outgoingError.y / speed);
  }
  const Angle angle = angleBetween(hit.striker.outgoing, hit.target.outgoing);
  return Separation{angle, Angle::fromRadians(sqrt(variance + square(hit.sensitivity.radians()))),
                    fit::attributeShortfall(result, angle)};
}

void checkTracking(const Measurement& result) {
  if (result.restitution + fit::warningSigmas * result.restitutionUncertainty >=
      fit::passingRestitution)
    return;
  fail(
      "{}: the tracking has failed: at {} s the pucks seem to pass through each other, with a "
      "restitution of {}; check that each track follows one puck throughout",
      printable(result.file), rough(result.collision.time, 5), rough(result.restitution, 2));
}

/// An error in the line of centres mixes the sideways speed into the closing speed, which matters
/// most in a thin cut.
double restitutionUncertainty(const Measurement& result) {
  const Collision& hit = result.collision;
  const Vec2 closing = hit.striker.incoming - hit.target.incoming;
  const double tilt =
      (1 + result.restitution) * cross(hit.normal(), closing) * hit.normalError.radians();
  double variance = square(tilt);
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    variance += (squaredLength(puck->outgoingError) +
                 squaredLength(puck->incomingError * result.restitution)) /
                2;
  }
  return sqrt(variance) / dot(closing, hit.normal());
}

/// The marks that a picture of the hit shows.
std::vector<TrackPoint> marksNear(const Track& track, const Collision& hit) {
  double longest = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    longest = std::max({longest, hit.time - puck->before.farTime, puck->after.farTime - hit.time});
  }
  const double duration = fit::picturedDurations * longest;
  return marksBetween(track, hit.time - duration, hit.time + duration);
}

}  // namespace

Measurement measure(const Recording& tracks, const std::string& file, const Pucks& pucks) {
  const std::optional<Collision> found = findCollision(tracks.tracks.at(0), tracks.tracks.at(1));
  if (!found) {
    fail(
        "{}: no collision was found: the pucks never come together and both change course. It "
        "takes two marks of each before and after; these tracks have {} and {} in all, from {} and "
        "{}",
        printable(file), tracks.tracks[0].marks.size(), tracks.tracks[1].marks.size(),
        tracks.tracks[0].columns, tracks.tracks[1].columns);
  }
  const Collision& hit = *found;
  const Track& striker = tracks.tracks[hit.striker.track];
  const Track& target = tracks.tracks[hit.target.track];
  Measurement result{.file = file,
                     .columns = fmt::format("time: {}; striker: {}; target: {}", tracks.clock,
                                            striker.columns, target.columns),
                     .pucks = pucks,
                     .collision = hit,
                     .cut = turn(heading(hit.normal()), heading(hit.striker.incoming)),
                     .restitution = dot(hit.target.outgoing - hit.striker.outgoing, hit.normal()) /
                                    dot(hit.striker.incoming - hit.target.incoming, hit.normal()),
                     .warnings = tracks.warnings,
                     .marks = {marksNear(striker, hit), marksNear(target, hit)}};
  if (pucks.massesInFileOrder && hit.striker.track == 1)
    std::swap(result.pucks.strikerMass, result.pucks.targetMass);
  result.lengthUnit = tracks.lengthUnit;
  result.restitutionUncertainty = restitutionUncertainty(result);
  checkTracking(result);
  if (hit.stuck) result.restitution = result.restitutionUncertainty = 0;
  if (!hit.stuck && !hit.alongOneLine) result.separation = separationOf(result);
  if (!result.separation)
    result.outcome = hit.stuck ? MeasuredOutcome::Stuck : MeasuredOutcome::HeadOn;
  const fit::Conservation totals = fit::conservationOf(hit, result.pucks);
  result.momentumChange = length(totals.momentumChange) /
                          greater(length(totals.momentumBefore),
                                  fit::leastReferenceMomentum * length(hit.striker.incoming));
  result.energyChange = totals.energyChange / totals.energyBefore;
  fit::addWarnings(result, totals);
  return result;
}

}  // namespace locus
