#include "core/tracks/sample.hpp"

#include <fmt/core.h>

#include "core/math/random.hpp"
#include "core/physics/world/simulation.hpp"

namespace locus {

std::string sampleTracks() {
  constexpr double fps = 60;
  constexpr double restitution = 0.8;
  World table;
  table.balls.push_back({.start = {{0.08, 0.325}, {0.6, 0}}, .radius = 0.025});
  table.balls.push_back({.start = {{0.4, 0.29}, {0, 0.02}}, .radius = 0.025});
  table.walls.box = Rect{{0, 0}, {0.7, 0.6}};
  table.material = Material(Rigid{}, 1, restitution);
  const auto simulation = simulate(table, {});
  Random random(1);
  std::string text = fmt::format(
      "# Simulated by locus, not measured: equal pucks of radius 0.025 m, restitution {}, and a "
      "target that drifts at 0.02 m/s.\n#multi:\n\tmass A\t\tmass B\t\t\nt\tx\ty\tx\ty\t\n",
      restitution);
  for (int frame = 0; frame <= 90; ++frame) {
    text += fmt::format("{:.6E}", frame / fps);
    for (const Motion& puck : simulation->motionsAt(frame / fps, [](double) {})) {
      for (const double exact : {puck.position.x, puck.position.y}) {
        text += fmt::format("\t{:.6E}", exact + random.between(-5e-4, 5e-4));
      }
    }
    text += '\n';
  }
  return text;
}

}  // namespace locus
