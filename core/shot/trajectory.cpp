#include "core/shot/trajectory.hpp"

#include "core/shot/encounters/deflection.hpp"
#include "core/shot/touch.hpp"

namespace locus {

Trajectory::Trajectory(const Setup& setup, double offset) {
  const std::optional<Touch> touch = firstTouch(setup, offset);
  phases_ = touch ? encounterOf(setup)->phases(offset, *touch)
                  : std::vector{approachPhase(setup, offset, infinity)};
}

std::vector<Snapshot> Trajectory::at(std::span<const double> times) const {
  std::vector<Snapshot> snapshots(times.size());
  std::size_t next = 0;
  for (const Phase& phase : phases_) {
    const std::size_t first = next;
    for (; next < times.size() && times[next] <= phase.ends; ++next)
      snapshots[next].time = times[next];
    if (next > first) phase.sample(std::span(snapshots).subspan(first, next - first));
  }
  return snapshots;
}

std::optional<std::array<double, 2>> Trajectory::contact() const {
  for (std::size_t i = 1; i < phases_.size(); ++i) {
    if (phases_[i].kind == PhaseKind::Contact)
      return std::array{phases_[i - 1].ends, phases_[i].ends};
  }
  return std::nullopt;
}

}  // namespace locus
