#include "core/video/tilt.hpp"

#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// A flat disc looks narrower in the direction in which the camera leans, which is along a side of
/// the picture.
double stretchOf(std::span<const Trace* const> balls) {
  std::vector<double> stretches;
  for (const Trace* ball : balls) {
    for (const SeenDisc& disc : sharpDiscsOf(*ball)) stretches.push_back(disc.stretch.x);
  }
  return greater(quantileOf(stretches, 0.25), -quantileOf(stretches, 0.75));
}

/// A ball looks larger where it is nearer. This compares the ends of each trace that lie farthest
/// apart up the picture.
double growthOf(std::span<const Trace* const> balls) {
  std::vector<double> growths;
  for (const Trace* ball : balls) {
    std::vector<SeenDisc> discs = sharpDiscsOf(*ball);
    if (discs.size() < 2 * tracking::leastFrames) continue;
    std::ranges::sort(discs, {}, [](const SeenDisc& disc) { return disc.centre.y; });
    std::vector<double> ratios;
    for (std::size_t i = 0; i < tracking::leastFrames; ++i) {
      const SeenDisc& near = discs[discs.size() - 1 - i];
      if (near.centre.y - discs[i].centre.y > 4 * near.radius)
        ratios.push_back(near.radius / discs[i].radius - 1);
    }
    if (!ratios.empty()) growths.push_back(quantileOf(ratios, 0.5));
  }
  return abs(quantileOf(growths, 0.5));
}

/// Opposite sides of a rectangle look equal only from straight above.
double taperOf(const std::array<Vec2, 4>& corners) {
  const auto side = [&](std::size_t i) { return length(corners.at((i + 1) % 4) - corners.at(i)); };
  return greater(abs(std::log(side(0) / side(2))), abs(std::log(side(1) / side(3))));
}

}  // namespace

std::vector<SeenDisc> sharpDiscsOf(const Trace& ball) {
  std::vector<SeenDisc> discs;
  for (std::size_t i = 1; i < ball.sightings.size(); ++i) {
    const SeenDisc& disc = ball.sightings[i].disc;
    if (disc.roundness > 0.9 &&
        length(disc.centre - ball.sightings[i - 1].disc.centre) < disc.radius / 2)
      discs.push_back(disc);
  }
  return discs;
}

std::string cornersText(const std::array<Vec2, 4>& corners) {
  std::vector<long> numbers;
  for (const Vec2 corner : corners)
    numbers.insert(numbers.end(), {std::lround(corner.x), std::lround(corner.y)});
  return fmt::format("{}", fmt::join(numbers, ","));
}

std::optional<Finding> findTilt(std::span<const Trace* const> balls,
                                const std::optional<std::array<Vec2, 4>>& sheet) {
  if (sheet && taperOf(*sheet) > tracking::tiltedGrowth)
    return Finding{Cause::PlainTilt,
                   tr("the camera is tilted, which changes the angle by up to 8 degrees. A "
                      "rectangle is in view, "
                      "so correct it with --corners {corners} and its size, such as --rectangle a4",
                      {{"corners", cornersText(*sheet)}})};
  if (sheet ||
      (stretchOf(balls) < tracking::tiltedStretch && growthOf(balls) < tracking::tiltedGrowth))
    return std::nullopt;
  return Finding{
      Cause::Tilt,
      tr("the balls' shapes show that the camera is tilted, which changes the angle by up to 8 "
         "degrees. Film from straight above, or give the --corners of a sheet of paper or of the "
         "table")};
}

}  // namespace locus
