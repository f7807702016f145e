#include "core/tracks/measure/one_line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {
namespace {

bool velocitiesAreParallel(const Collision& hit, Vec2 closing) {
  return std::ranges::all_of(std::array{&hit.striker, &hit.target}, [&](const Puck* puck) {
    return greater(abs(cross(closing, puck->incoming)), abs(cross(closing, puck->outgoing))) <
           headOnSideways * squaredLength(closing);
  });
}

/// Whether the marks within `duration` of the hit keep to the direction in which the striker came.
bool pathsAreParallel(const Track& striker, const Track& target, const Collision& hit,
                      double duration) {
  const auto approach = marksBetween(striker, hit.time - duration, hit.time);
  if (approach.empty()) return false;
  const Vec2 direction = hit.striker.position - approach.front().position;
  const auto keepToLine = [&](double from, double to) {
    double along = 0;
    double across = 0;
    for (const auto& [track, puck] :
         {std::pair{&striker, &hit.striker}, std::pair{&target, &hit.target}}) {
      for (const TrackPoint& mark : marksBetween(*track, from, to)) {
        along = greater(along, abs(dot(direction, mark.position - puck->position)));
        across = greater(across, abs(cross(direction, mark.position - puck->position)));
      }
    }
    return across < headOnSideways * along;
  };
  return keepToLine(hit.time - duration, hit.time) && keepToLine(hit.time, hit.time + duration);
}

}  // namespace

bool isAlongOneLine(const Track& striker, const Track& target, const Collision& hit) {
  const Vec2 closing = hit.striker.incoming - hit.target.incoming;
  // A very thin cut deflects neither puck much either, but there they pass side by side.
  if (abs(cross(closing, hit.normal())) > dot(closing, hit.normal())) return false;
  return velocitiesAreParallel(hit, closing) ||
         pathsAreParallel(striker, target, hit,
                          followedDistances * hit.distance() / length(closing));
}

}  // namespace locus::fit
