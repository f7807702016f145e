#include "core/video/link.hpp"

#include <functional>

#include "core/math/quantile.hpp"
#include "core/physics/world/rigid/time_of_impact.hpp"

namespace locus {
namespace {

/// Where a ball is looked for, and how far from there it may well be.
struct Expectation {
  SeenDisc disc;
  Vec2 step;  ///< Since it was last seen.
  double spread = 0;
};

Expectation expectationOf(const Trace& trace, double time) {
  const std::vector<Sighting>& seen = trace.sightings;
  const Sighting& last = seen.back();
  const Sighting& before = seen[seen.size() > 1 ? seen.size() - 2 : 0];
  const Vec2 step = seen.size() > 1 ? (last.disc.centre - before.disc.centre) *
                                          ((time - last.time) / (last.time - before.time))
                                    : Vec2{};
  SeenDisc disc = last.disc;
  // A frame in which it is blurred or half hidden must not change what is known of it.
  const Trace recent{{seen.end() - std::min<std::ptrdiff_t>(std::ssize(seen), 5), seen.end()}};
  disc.radius = typical(recent, &SeenDisc::radius);
  return {disc, step, 0.5 * disc.radius + 0.3 * length(step)};
}

/// Lets balls that would meet push each other, so that two alike are not taken to have passed
/// through each other. This only decides which is which, and moves no mark.
void expectHits(std::vector<Expectation>& all) {
  constexpr double sharePassedOn = 0.85;
  for (Expectation& a : all) {
    for (Expectation& b : all) {
      if (&a >= &b || lesser(a.disc.roundness, b.disc.roundness) < tracking::ballRoundness / 2)
        continue;
      const Motion relative{b.disc.centre - a.disc.centre, b.step - a.step};
      const double share = timeToBall(relative, {}, a.disc.radius + b.disc.radius, 1);
      if (!(share < 1)) continue;
      const Vec2 normal = unit(relative.position + relative.velocity * share);
      const Vec2 push = normal * (-sharePassedOn * dot(relative.velocity, normal) * (1 - share));
      a.step -= push;
      b.step += push;
      a.spread = b.spread = greater(a.spread, b.spread);
    }
  }
}

/// In squared spreads. The cost of distance grows slowly, since a flick can send a resting coin a
/// long way in one frame.
double linkCost(const Expectation& expected, const SeenDisc& disc) {
  const double distance = length(expected.disc.centre + expected.step - disc.centre);
  return 3 * std::log1p(square(distance / expected.spread)) +
         square((expected.disc.colour - disc.colour).size() / tracking::colourSpread) +
         square(std::log(disc.radius / expected.disc.radius) / tracking::radiusSpread) / 2;
}

struct Match {
  double cost = 0;
  std::size_t trace = 0;
  std::size_t disc = 0;
};

}  // namespace

double typical(const Trace& trace, double SeenDisc::* quantity) {
  std::vector<double> values;
  values.reserve(trace.sightings.size());
  for (const Sighting& sighting : trace.sightings) values.push_back(sighting.disc.*quantity);
  return quantileOf(values, 0.5);
}

void Linker::add(double time, std::span<const SeenDisc> discs) {
  std::vector<Expectation> expected;
  expected.reserve(open_.size());
  for (const Open& one : open_) expected.push_back(expectationOf(one.trace, time));
  expectHits(expected);
  std::vector<Match> matches;
  for (std::size_t i = 0; i < open_.size(); ++i) {
    // A trace that is new, or was lost, gives way to one that is established.
    const double handicap = static_cast<double>(open_[i].missed) +
                            4 / static_cast<double>(open_[i].trace.sightings.size());
    for (std::size_t k = 0; k < discs.size(); ++k)
      matches.push_back({linkCost(expected[i], discs[k]) + handicap, i, k});
    ++open_[i].missed;
  }
  std::ranges::stable_sort(matches, {}, &Match::cost);
  std::vector<Match> made;
  for (const Match& match : matches) {
    const auto clashes = [&](const Match& other) {
      return other.trace == match.trace || other.disc == match.disc;
    };
    if (match.cost < tracking::mostLinkCost && std::ranges::none_of(made, clashes))
      made.push_back(match);
  }
  for (const Match& match : made) {
    const auto costOf = [&](const Match& trace, const Match& disc) {
      return linkCost(expected[trace.trace], discs[disc.disc]);
    };
    const auto isAsLikely = [&](const Match& other) {
      return &other != &match && costOf(match, other) + costOf(other, match) <
                                     costOf(match, match) + costOf(other, other) + 2;
    };
    Open& one = open_[match.trace];
    if (std::ranges::any_of(made, isAsLikely)) one.trace.doubts.push_back(time);
    one.trace.sightings.push_back({time, discs[match.disc]});
    one.missed = 0;
  }
  const auto isLost = [](const Open& one) {
    return one.missed > std::min(tracking::longestGap, one.trace.sightings.size());
  };
  const auto lost = std::stable_partition(open_.begin(), open_.end(), std::not_fn(isLost));
  for (auto one = lost; one != open_.end(); ++one) end(one->trace);
  open_.erase(lost, open_.end());
  for (std::size_t k = 0; k < discs.size(); ++k) {
    if (std::ranges::count(made, k, &Match::disc) == 0) open_.push_back({{{{time, discs[k]}}}});
  }
}

void Linker::endTraces() {
  for (Open& one : open_) end(one.trace);
  open_.clear();
}

void Linker::end(Trace& trace) {
  Rect extent = Rect::empty();
  for (const Sighting& sighting : trace.sightings) extent.include(sighting.disc.centre);
  if (trace.sightings.size() >= tracking::leastFrames &&
      length(extent.size()) > typical(trace, &SeenDisc::radius))
    ended_.push_back(std::move(trace));
}

}  // namespace locus
