#include "core/shot/cross_section.hpp"

namespace locus {
namespace {

/// Degrees. Nearer to straight on or straight back, the sine of the angle is too small to divide
/// by.
constexpr double leastDeflection = 10;
constexpr double mostDeflection = 178;

}  // namespace

std::vector<Vec2> crossSections(const Sweep& sweep, std::size_t count,
                                const std::function<Vec2(double)>& parting) {
  const Setup& setup = sweep.setup;
  const double largest = lesser(greater(abs(sweep.offsets.from), abs(sweep.offsets.to)),
                                setup.material.actsAtDistance() ? infinity : setup.reach());
  std::vector<Vec2> points;
  for (std::size_t i = 1; i <= count; ++i) {
    // The offsets crowd towards 0, where the angle changes fastest.
    const double offset =
        largest * std::pow(static_cast<double>(i) / static_cast<double>(count + 1), 1.6);
    const double change = offset / 1000;
    if (isHeadOn(setup, offset - change)) continue;
    const Angle first = angleBetween(setup.relativeVelocity(), parting(offset - change));
    const Angle second = angleBetween(setup.relativeVelocity(), parting(offset + change));
    const Angle middle = (first + second) * 0.5;
    const double area =
        offset / middle.direction().y * 2 * change / abs((first - second).radians());
    if (middle.degrees() >= leastDeflection && middle.degrees() <= mostDeflection && area > 0 &&
        area < infinity)
      points.push_back({middle.degrees(), area});
  }
  return points;
}

std::vector<Vec2> simulatedCrossSections(const Sweep& sweep) {
  if (sweep.setup.isRelativistic() || sweep.setup.material.isSticky()) return {};
  const ShotSimulator simulator(sweep.setup);
  return crossSections(sweep, 40, [&](double offset) {
    const Shot shot = simulator.simulate(offset);
    return shot.strikerVelocity - shot.targetVelocity;
  });
}

}  // namespace locus
