#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/physics/world/simulation.hpp"
#include "core/scene/resolve/experiment.hpp"

namespace locus::test {

/// The first lines of a scene of rigid balls.
inline std::string rigid(double duration) {
  return fmt::format("contact = 'rigid'\nduration = {}\n", duration);
}
inline std::string rigid(double duration, double restitution) {
  return rigid(duration) + fmt::format("restitution = {}\n", restitution);
}

/// A [[ball]] table.
std::string ball(Vec2 position, Vec2 velocity = {}, double mass = 1, double radius = 0.5);

/// From the text of a scene file.
Experiment experimentOf(const std::string& text);

std::vector<Motion> endOf(const Experiment& experiment, Threads threads = {});
std::vector<Motion> endOf(const std::string& text);

/// The deepest that any ball is in another or in a wall.
double deepestOverlap(const World& world, const std::vector<Motion>& motions);

inline void ignoreTime(double /*time*/) {}

}  // namespace locus::test
