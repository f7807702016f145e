#include "tests/support/scenes.hpp"

#include "core/physics/world/invariants.hpp"
#include "core/scene/file/scene_reader.hpp"

namespace locus::test {

std::string ball(Vec2 position, Vec2 velocity, double mass, double radius) {
  return fmt::format(
      "\n[[ball]]\nposition = [{}, {}]\nvelocity = [{}, {}]\nmass = {}\nradius = {}\n", position.x,
      position.y, velocity.x, velocity.y, mass, radius);
}

Experiment experimentOf(const std::string& text) {
  Warnings ignored;
  return makeExperiment(readScene(text, "s.toml"), ignored);
}

std::vector<Motion> endOf(const Experiment& experiment, Threads threads) {
  return simulate(experiment.world, threads)->motionsAt(experiment.dots.duration, ignoreTime);
}

std::vector<Motion> endOf(const std::string& text) {
  return endOf(experimentOf(text));
}

double deepestOverlap(const World& world, const std::vector<Motion>& motions) {
  double deepest = 0;
  for (const Overlap& overlap : overlapsOf(world, motions))
    deepest = greater(deepest, overlap.depth);
  for (std::size_t i = 0; i < motions.size(); ++i) {
    const double radius = world.balls[i].radius;
    if (world.balls[i].fixed) continue;
    world.walls.forEachWithin(motions[i].position, radius, [&](PartnerId, const WallGeometry& at) {
      deepest = greater(deepest, radius - at.distance);
    });
  }
  return deepest;
}

}  // namespace locus::test
