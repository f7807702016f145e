#pragma once

#include <optional>

#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"

namespace locus {

struct Body {
  double mass = 0;
  double radius = 0;
};

/// Everything about a shot but its offset. The striker starts at (-distance, offset) and moves
/// along +x; the target rests at the origin.
struct Setup {
  Body striker;
  Body target;
  double speed = 0;
  double distance = 0;
  Material material;
  Integrator integrator;
  std::optional<double> dt;  ///< Nothing: chosen from the contact time.

  [[nodiscard]] double reach() const { return striker.radius + target.radius; }
  [[nodiscard]] double totalMass() const { return striker.mass + target.mass; }
  [[nodiscard]] double reducedMass() const { return striker.mass * target.mass / totalMass(); }
  [[nodiscard]] double energy() const { return striker.mass * speed * speed / 2; }
  [[nodiscard]] double contactTime() const { return material.contactTime(reducedMass(), speed); }

  /// The step that is used; 0 for rigid balls, which take none.
  [[nodiscard]] double step() const;
};

}  // namespace locus
