#include "core/tracks/measure/measurement.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/quantile.hpp"
#include "core/tracks/measure/shortfall.hpp"
#include "core/tracks/measure/totals.hpp"
#include "core/tracks/measure/tuning.hpp"
#include "core/tracks/measure/warnings.hpp"

namespace locus {
namespace {

/// Gliders on an air track keep to one line, or to two parallel ones, though a hit sets them
/// rocking. So this asks whether the marks stray by more than their noise, and not which way they
/// move.
bool keepToOneLine(const Recording& recording, const Collision& hit) {
  // A very thin cut deflects neither ball much either, but there they pass side by side.
  if (abs(cross(hit.closing(), hit.normal())) > dot(hit.closing(), hit.normal())) return false;
  const double followed = 5 * hit.distance() / length(hit.closing());
  const auto marksOf = [&](std::size_t ball, double way) {
    const auto [from, to] = std::minmax({hit.time, hit.time + way * followed});
    return marksBetween(recording.tracks[hit.balls.at(ball).track], from, to);
  };
  const std::vector<TrackPoint> approach = marksOf(0, -1);
  const Vec2 line = unit(approach.size() > 1 ? hit.striker.position - approach.front().position
                                             : hit.striker.incoming);
  double stray = 0;
  for (const std::size_t ball : {0U, 1U}) {
    std::vector<double> across;
    for (const TrackPoint& mark : marksOf(ball, 1)) {
      const Vec2 moved = mark.position - (ball == 0 ? hit.striker : hit.target).position;
      across.push_back(cross(line, moved));
    }
    stray = greater(stray, abs(quantileOf(across, 0.5)));
  }
  return stray < tuning::clearSigmas * hit.noise;
}

/// The angle between the outgoing paths, or nothing if a ball is too slow to have a direction.
std::optional<Separation> separationOf(const Measurement& result) {
  const Collision& hit = result.collision;
  for (const auto ball : {&HitState::striker, &HitState::target}) {
    const Estimate speed =
        hit.estimate([&](const HitState& state) { return length((state.*ball).outgoing); });
    // With few frames even a brisk ball's speed is in doubt, and then the angle's error says so.
    const double sigmas = hit.balls[0].after.count < tuning::fewMarks ? 1 : tuning::clearSigmas;
    if (speed.value <= sigmas * speed.error) return std::nullopt;
  }
  const Estimate angle =
      hit.estimate([](const HitState& state) { return state.separation().radians(); });
  return Separation{hit.separation(), Angle::fromRadians(angle.error), attributeShortfall(result)};
}

void checkTracking(const Measurement& result) {
  const auto isFollowed = [](const FittedBall& ball) {
    return ball.before.count > 0 && ball.after.count > 0;
  };
  if (result.restitution >= tuning::passingRestitution &&
      std::isfinite(result.restitutionUncertainty) &&
      std::ranges::all_of(result.collision.balls, isFollowed))
    return;
  throw FailedTracking(printable(result.file) + ": " +
                       tr("the tracking has failed: at {time} s the pucks seem to pass through "
                          "each other or to jump, with a restitution of {restitution}; check that "
                          "each track follows one puck throughout",
                          rough(result.collision.time, 5), rough(result.restitution, 2)));
}

Pucks pucksOf(const Recording& recording, const Collision& hit, const std::string& file,
              Pucks pucks) {
  const std::vector<Track>& tracks = recording.tracks;
  const std::vector<double>& listed = pucks.massesInOrder;
  if (listed.size() > 2 && listed.size() != tracks.size())
    failAt(printable(file),
           "--masses: there are {masses} masses for {tracks} tracks; give one for each, or for the "
           "two that hit, or name them, as in {name}=28.7",
           listed.size(), tracks.size(), printable(tracks[0].name));
  const auto massOf = [&](std::size_t own, std::size_t other, double usual) {
    const std::string name = lowerCase(tracks[own].name);
    if (!listed.empty())
      return listed.size() == tracks.size() ? listed[own] : listed[own < other ? 0 : 1];
    if (pucks.massesByName.contains(name)) return pucks.massesByName.at(name);
    if (!pucks.massesByName.empty() && !tracks[own].mass)
      failAt(printable(file), "--masses: there is no mass for {track}; add it, as in {name}=28.7",
             inQuotes(tracks[own].name), printable(tracks[own].name));
    return pucks.hasMasses && pucks.massesByName.empty() ? usual : tracks[own].mass.value_or(usual);
  };
  const auto [striker, target] = std::pair{hit.balls[0].track, hit.balls[1].track};
  pucks.strikerMass = massOf(striker, target, pucks.strikerMass);
  pucks.targetMass = massOf(target, striker, pucks.targetMass);
  if (tracks[striker].radius && tracks[target].radius && !pucks.reach)
    pucks.strikerShareOfReach =
        *tracks[striker].radius / (*tracks[striker].radius + *tracks[target].radius);
  if (recording.footage && recording.metresPerUnit == 0)
    pucks.reach.reset();  // It has set the scale.
  if (!recording.lengthUnit.empty()) pucks.units.length = printable(recording.lengthUnit);
  if (recording.footage && pucks.units.length.empty()) pucks.units.length = "m";
  if (pucks.units.mass.empty()) pucks.units.mass = unknownMassUnit;
  if (!pucks.hasMasses && !recording.massUnit.empty())
    pucks.units.mass = printable(recording.massUnit);
  pucks.units.time = "s";
  return pucks;
}

}  // namespace

std::string Measurement::label() const {
  return hits > 1 ? tr("{file}, hit {number}", printable(file), hit) : printable(file);
}

Measurement measure(const Recording& recording, const Collision& hit, const std::string& file,
                    const Pucks& pucks) {
  const Track& striker = recording.tracks[hit.balls[0].track];
  const Track& target = recording.tracks[hit.balls[1].track];
  const Estimate restitution = hit.stuck ? Estimate{} : hit.estimate(&HitState::restitution);
  Measurement result{.file = file,
                     .names = {printable(striker.name), printable(target.name)},
                     .columns = tr("time: {clock}; striker: {striker}; target: {target}",
                                   recording.clock, striker.columns, target.columns),
                     .pucks = pucksOf(recording, hit, file, pucks),
                     .collision = hit,
                     .cut = turn(heading(hit.normal()), heading(hit.striker.incoming)),
                     .restitution = restitution.value,
                     .restitutionUncertainty = restitution.error,
                     .findings = recording.doubts};
  for (const std::string& note : recording.warnings) result.findings.push_back({Cause::None, note});
  checkTracking(result);
  if (!hit.stuck && !keepToOneLine(recording, hit)) result.separation = separationOf(result);
  if (!result.separation)
    result.outcome = hit.stuck ? MeasuredOutcome::Stuck : MeasuredOutcome::HeadOn;

  const Totals totals = totalsOf(result);
  // Opposite momenta can cancel, and a change over nearly nothing would mean nothing.
  const double before = greater(length(totals.momentum(&Total::before)),
                                result.pucks.strikerMass * length(hit.striker.incoming) / 2);
  result.momentumChange = length(totals.momentum(&Total::change)) / before;
  result.energyChange = totals.energy.change.value / totals.energy.before.value;
  addWarnings(result, totals);
  return result;
}

}  // namespace locus
