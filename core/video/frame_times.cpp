#include "core/video/frame_times.hpp"

#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// For each frame and each ball, its step since the frame before, in radii; 0 if it was not seen in
/// both.
using Steps = std::vector<std::vector<Vec2>>;

Steps stepsOf(const Footage& footage, std::span<const Trace* const> balls) {
  Steps steps(footage.frames.size(), std::vector<Vec2>(balls.size()));
  for (std::size_t ball = 0; ball < balls.size(); ++ball) {
    const std::vector<Sighting>& seen = balls[ball]->sightings;
    const double radius = balls[ball]->typicalRadius();
    for (std::size_t i = 1; i < seen.size(); ++i) {
      const std::size_t frame = footage.frameAt(seen[i].time);
      if (footage.frames[frame - 1].time == seen[i - 1].time)
        steps[frame][ball] = (seen[i].disc.centre - seen[i - 1].disc.centre) / radius;
    }
  }
  return steps;
}

/// The changes in velocity as a fraction of the speeds, if the frames had these times. So it does
/// not fall when all the times are merely stretched.
double jerkiness(const Steps& steps, const std::vector<double>& times) {
  double changes = 0;
  double speeds = 0;
  for (std::size_t i = 2; i < times.size(); ++i) {
    for (std::size_t ball = 0; ball < steps[i].size(); ++ball) {
      if (steps[i][ball] == Vec2{} || steps[i - 1][ball] == Vec2{}) continue;
      const Vec2 velocity = steps[i][ball] / (times[i] - times[i - 1]);
      changes += length(velocity - steps[i - 1][ball] / (times[i - 1] - times[i - 2]));
      speeds += length(velocity);
    }
  }
  return speeds > 0 ? changes / speeds : 0;
}

/// Whether every ball in flight takes a step twice as long as its last, with no more time on the
/// clock.
bool followsLostFrame(const Steps& steps, const std::vector<double>& times, std::size_t frame) {
  const auto isAbout = [](Vec2 step, Vec2 expected) {
    return length(step - expected) < 0.15 * length(expected);
  };
  bool any = false;
  for (std::size_t ball = 0; ball < steps[frame].size(); ++ball) {
    const Vec2 last = steps[frame - 1][ball];
    if (length(last) < 0.5) continue;
    if (!isAbout(steps[frame - 2][ball], last) || !isAbout(steps[frame][ball], last * 2))
      return false;
    any = true;
  }
  return any && times[frame] - times[frame - 1] < 1.5 * (times[frame - 1] - times[frame - 2]);
}

}  // namespace

std::vector<double> filmingTimes(const Footage& footage, std::span<const Trace* const> balls,
                                 std::optional<double> fps) {
  const Steps steps = stepsOf(footage, balls);
  std::vector<double> times;
  std::vector<double> intervals;
  for (const FilmedFrame& frame : footage.frames) {
    if (!times.empty()) intervals.push_back(frame.time - times.back());
    times.push_back(frame.time);
  }
  // Once the repeated frames are gone, the others may well be evenly spaced. Repeats show only
  // while something moves, so the frames on either side of that keep their times.
  constexpr double leastStep = 0.05;  // Radii.
  std::vector<std::size_t> moving;
  for (std::size_t i = 2; i + 1 < times.size() && footage.repeats > 0; ++i) {
    const auto moves = [](const std::vector<Vec2>& all) {
      return std::ranges::any_of(all, [](Vec2 step) { return length(step) > leastStep; });
    };
    if (moves(steps[i - 1]) && moves(steps[i]) && moves(steps[i + 1])) moving.push_back(i);
  }
  std::vector<double> even = times;
  for (int pass = 0; pass < 40; ++pass) {
    for (const std::size_t i : moving) even[i] = (even[i - 1] + even[i + 1]) / 2;
  }
  if (jerkiness(steps, even) < 0.8 * jerkiness(steps, times)) times = even;
  for (std::size_t i = 3; i < times.size(); ++i) {
    const double lost = followsLostFrame(steps, times, i)
                            ? 2 * (times[i - 1] - times[i - 2]) - (times[i] - times[i - 1])
                            : 0;
    for (std::size_t later = i; lost > 0 && later < times.size(); ++later) times[later] += lost;
  }

  const double slowMotion = fps && !intervals.empty() ? *fps * quantileOf(intervals, 0.5) : 1;
  for (double& time : times) time /= slowMotion;
  return times;
}

}  // namespace locus
