#include "core/physics/world/rigid/direct_step.hpp"

#include <cstdint>
#include <vector>

#include "core/physics/world/rigid/tuning.hpp"

namespace locus {
namespace {

enum class Direction : std::uint8_t { Normal, Tangent };

/// One equation, and the change of impulse that is its unknown.
struct Row {
  Constraint* pair;
  Direction direction;
  double change;  ///< Before solving, the change of velocity that is wanted.

  [[nodiscard]] Vec2 axis() const {
    return direction == Direction::Normal ? pair->normal : perpendicular(pair->normal);
  }
};

std::vector<Row> activeRows(std::span<Constraint> constraints, const SolverBodies& bodies) {
  std::vector<Row> rows;
  for (Constraint& pair : constraints) {
    if (pair.impulse <= 0) continue;
    rows.push_back(
        {&pair, Direction::Normal, pair.minSeparatingVelocity - bodies.separatingVelocity(pair)});
    if (abs(pair.frictionImpulse) < pair.friction * pair.impulse)
      rows.push_back({&pair, Direction::Tangent, bodies.slip(pair) - pair.wantedSlip});
  }
  return rows;
}

/// The change of one row's velocity for a unit of the other's impulse.
double coupling(const Row& a, const Row& b, const SolverBodies& bodies) {
  double sum = 0;
  for (const std::uint32_t body : {a.pair->first, a.pair->second}) {
    if (body != b.pair->first && body != b.pair->second) continue;
    const double sign = (body == a.pair->first) == (body == b.pair->first) ? 1 : -1;
    sum += sign * bodies.inverseMass[body] * dot(a.axis(), b.axis());
    if (a.direction == Direction::Tangent && b.direction == Direction::Tangent)
      sum += bodies.inverseRimMass[body];
  }
  return sum;
}

/// By Cholesky's method, with no change for a redundant row. Eigen's would add in an order that
/// depends on the processor, and the page must give the same bits as the program.
void solve(std::span<Row> rows, const SolverBodies& bodies) {
  const std::size_t count = rows.size();
  std::vector<double> lower(count * count);
  std::vector<double> inversePivot(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double whole = coupling(rows[i], rows[j], bodies);
      double rest = whole;
      for (std::size_t k = 0; k < j; ++k) rest -= lower[i * count + k] * lower[j * count + k];
      if (j < i) {
        lower[i * count + j] = rest * inversePivot[j];
        rows[i].change -= lower[i * count + j] * rows[j].change;
      } else if (rest > rigid::redundantPivot * whole) {
        inversePivot[i] = 1 / sqrt(rest);
      }
    }
    rows[i].change *= inversePivot[i];
  }
  for (std::size_t i = count; i-- > 0;) {
    rows[i].change *= inversePivot[i];
    for (std::size_t j = 0; j < i; ++j) rows[j].change -= lower[i * count + j] * rows[i].change;
  }
}

/// The fraction of its change that a row can take.
double allowedFraction(const Row& row) {
  const Constraint& pair = *row.pair;
  if (row.direction == Direction::Normal) return row.change < 0 ? pair.impulse / -row.change : 1;
  if (row.change == 0) return 1;
  return (pair.friction * pair.impulse - (row.change > 0 ? 1 : -1) * pair.frictionImpulse) /
         abs(row.change);
}

}  // namespace

void directStep(std::span<Constraint> constraints, const SolverBodies& bodies) {
  std::vector<Row> rows = activeRows(constraints, bodies);
  solve(rows, bodies);
  double fraction = 1;
  for (const Row& row : rows) fraction = lesser(fraction, allowedFraction(row));
  for (const Row& row : rows) {
    const double change = fraction * row.change;
    if (row.direction == Direction::Normal) {
      row.pair->impulse += change;
      bodies.apply(*row.pair, change);
    } else {
      row.pair->frictionImpulse += change;
      bodies.applyFriction(*row.pair, change);
    }
  }
}

}  // namespace locus
