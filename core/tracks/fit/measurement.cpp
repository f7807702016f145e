#include "core/tracks/fit/measurement.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/physics/laws/rigid.hpp"

namespace locus {
namespace {

/// Smaller than these, a loss or a gap is ordinary on an air table and earns no warning.
constexpr double usualMomentumChange = 0.06;
constexpr double usualEnergyGain = 0.01;
constexpr double usualGap = 0.06;
constexpr double usualRestitutionError = 0.12;

/// A rigid hit along the measured line of centres, with any of the causes switched on.
struct Model {
  Vec2 striker;
  Vec2 normal;
  double strikerShare = 0.5;  ///< Of the change in relative velocity.
  double restitution = 1;
  Vec2 target;
  double sideways = 0;  ///< The change in relative velocity across the line of centres.

  /// Nothing if a puck stops.
  [[nodiscard]] std::optional<Angle> separation() const {
    const Vec2 change = perpendicular(normal) * sideways -
                        normal * Rigid::withRebound(dot(striker - target, normal), restitution);
    const Vec2 a = striker + change * strikerShare;
    const Vec2 b = target - change * (1 - strikerShare);
    if (lesser(length(a), length(b)) < 1e-9 * length(striker)) return std::nullopt;
    return angleBetween(a, b);
  }
};

Shortfall attribute(const Measurement& result, Angle measured) {
  const Collision& hit = result.collision;
  Model model{.striker = hit.striker.incoming, .normal = hit.normal()};
  Angle soFar = rightAngle;
  const auto charge = [&] {
    const Angle before = soFar;
    soFar = model.separation().value_or(before);
    return before - soFar;
  };

  Shortfall shares;
  model.strikerShare =
      result.pucks.targetMass / (result.pucks.strikerMass + result.pucks.targetMass);
  shares[0] = {"unequal masses", model.strikerShare == 0.5 ? Angle{} : charge()};
  model.restitution = result.restitution;
  shares[1] = {"restitution", charge()};
  model.target = hit.target.incoming;
  shares[2] = {"moving target", charge()};
  model.sideways = cross(hit.normal(), (hit.striker.outgoing - hit.target.outgoing) -
                                           (hit.striker.incoming - hit.target.incoming));
  shares[3] = {"friction", charge()};
  shares[4] = {"unexplained", soFar - measured};
  return shares;
}

std::optional<Separation> separationOf(const Measurement& result) {
  const Collision& hit = result.collision;
  double variance = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    const double speed = length(puck->outgoing);
    if (speed <= 3 * length(puck->outgoingError) + 1e-6 * length(hit.striker.incoming))
      return std::nullopt;

    variance += square(puck->outgoingError.y / speed);
  }
  const Angle angle = angleBetween(hit.striker.outgoing, hit.target.outgoing);
  return Separation{angle, Angle::fromRadians(sqrt(variance)), attribute(result, angle)};
}

void weigh(Measurement& result) {
  const Collision& hit = result.collision;
  Vec2 momentum;
  Vec2 change;
  double energy = 0;
  double gain = 0;
  double momentumVariance = 0;
  double energyVariance = 0;
  for (const auto& [puck, mass] :
       {std::pair{&hit.striker, 1.0},
        std::pair{&hit.target, result.pucks.targetMass / result.pucks.strikerMass}}) {
    momentum += puck->incoming * mass;
    change += (puck->outgoing - puck->incoming) * mass;
    energy += mass * squaredLength(puck->incoming) / 2;
    gain += mass * (squaredLength(puck->outgoing) - squaredLength(puck->incoming)) / 2;
    momentumVariance +=
        square(mass) * (squaredLength(puck->incomingError) + squaredLength(puck->outgoingError));
    energyVariance += square(mass) * (squaredLength(puck->incoming * puck->incomingError.x) +
                                      squaredLength(puck->outgoing * puck->outgoingError.x));
  }
  // Pucks that meet from opposite sides may have no momentum in all.
  result.momentumChange =
      length(change) / greater(length(momentum), length(hit.striker.incoming) / 2);
  result.energyChange = gain / energy;

  if (result.momentumChange > usualMomentumChange && length(change) > 3 * sqrt(momentumVariance)) {
    result.warnings.push_back(fmt::format(
        "momentum is not conserved: it changes by {}%. Check the tracking, and --mass "
        "and --target-mass: by the changes in speed, the target's mass is {} times the striker's",
        rough(100 * result.momentumChange, 2),
        rough(length(hit.striker.outgoing - hit.striker.incoming) /
              length(hit.target.outgoing - hit.target.incoming))));
  }
  if (result.energyChange > usualEnergyGain && gain > 3 * sqrt(energyVariance)) {
    result.warnings.push_back(
        fmt::format("energy rises by {}%: check the masses, and whether a puck was spinning or "
                    "still being pushed",
                    rough(100 * result.energyChange, 2)));
  }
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

void checkFits(Measurement& result) {
  const Collision& hit = result.collision;
  std::size_t fewest = 3;
  for (const auto& [puck, name] :
       {std::pair{&hit.striker, "striker"}, std::pair{&hit.target, "target"}}) {
    for (const FittedSegment* segment : {&puck->before, &puck->after}) {
      fewest = std::min(fewest, segment->count);
      if (!segment->stray) continue;
      result.warnings.push_back(
          fmt::format("the {}'s mark at {} s lies off its path, and was left out", name,
                      rough(*segment->stray, 6)));
    }
  }
  if (fewest < 3) {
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
  if (!result.separation)
    result.warnings.emplace_back("a puck all but stops, so there is no separation to measure");
}

void checkGeometry(Measurement& result) {
  const Collision& hit = result.collision;
  if (const std::optional<double> reach = result.pucks.reach;
      reach && abs(hit.distance() / *reach - 1) > usualGap) {
    result.warnings.push_back(fmt::format(
        "the pucks {} at the given radii: their centres are {} apart at the hit, and the radii add "
        "up to {}. Radii are in the file's unit of length",
        hit.distance() > *reach ? "never touch" : "overlap", rough(hit.distance()), rough(*reach)));
  }
}

std::vector<TrackPoint> marksNear(const Track& track, const Collision& hit) {
  double span = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    span = std::max({span, hit.time - puck->before.farEnd, puck->after.farEnd - hit.time});
  }
  return {std::ranges::lower_bound(track.marks, hit.time - 3 * span, {}, &TrackPoint::time),
          std::ranges::upper_bound(track.marks, hit.time + 3 * span, {}, &TrackPoint::time)};
}

}  // namespace

Measurement measure(const TrackFile& tracks, const std::string& file, const Pucks& pucks) {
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
  result.separation = separationOf(result);
  result.restitutionUncertainty = restitutionUncertainty(result);
  checkFits(result);
  weigh(result);
  checkGeometry(result);
  return result;
}

}  // namespace locus
