#include "core/shot/table_path.hpp"

#include "core/physics/world/rigid/time_of_impact.hpp"

namespace locus {

namespace {

/// The times after `time` at which an acceleration changes, and then infinity.
std::vector<double> changesAfter(const TablePaths& paths, double time) {
  std::vector<double> times{paths[0].rollsAt(), paths[1].rollsAt(), paths[0].stopsAt(),
                            paths[1].stopsAt(), infinity};
  std::erase_if(times, [&](double change) { return change <= time; });
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

PhaseKind kindAfter(const TablePath& path, double time) {
  return time < path.rollsAt()   ? PhaseKind::Slide
         : time < path.stopsAt() ? PhaseKind::Roll
                                 : PhaseKind::Rest;
}

}  // namespace

// Friction slows the ball and speeds up its spin, so the slip shrinks without turning.
TablePath::TablePath(const Surface& surface, double time, const Motion& start, Vec2 rollingVelocity)
    : begins_(time), start_(start), rollingVelocity_(rollingVelocity), inertia_(surface.inertia) {
  const Vec2 slip = start.velocity - rollingVelocity;
  sliding_ = unit(slip) * -surface.sliding;
  const double slides =
      surface.sliding > 0 ? length(slip) / (surface.sliding * (1 + 1 / inertia_)) : 0;
  rollsAt_ = time + slides;
  onceRolling_ = start.after(slides, sliding_);
  rolling_ = unit(onceRolling_.velocity) * -surface.rolling;
  if (surface.rolling > 0) stopsAt_ = rollsAt_ + length(onceRolling_.velocity) / length(rolling_);
}

Motion TablePath::at(double time) const {
  if (time <= rollsAt_) return start_.after(time - begins_, sliding_);
  if (time < stopsAt_) return onceRolling_.after(time - rollsAt_, rolling_);
  Motion stopped = onceRolling_.after(stopsAt_ - rollsAt_, rolling_);
  stopped.velocity = {};
  stopped.spin = 0;
  return stopped;
}

Vec2 TablePath::rollingVelocityAt(double time) const {
  if (sliding_ == Vec2{}) return {};
  return time < rollsAt_ ? rollingVelocity_ - sliding_ * ((time - begins_) / inertia_)
                         : at(time).velocity;
}

TablePaths pathsOnTable(const Setup& setup, const Snapshot& afterHit) {
  const Cloth cloth = setup.cloth.value_or(Cloth{.rollingResistance = setup.tableFriction});
  const Surface surface{cloth.friction * Cloth::gravity, cloth.rollingResistance * Cloth::gravity,
                        setup.inertia};
  return {TablePath(surface, afterHit.time, afterHit.striker, afterHit.rollingVelocity[0]),
          TablePath(surface, afterHit.time, afterHit.target, afterHit.rollingVelocity[1])};
}

std::vector<Phase> phasesOnTable(const TablePaths& paths, double time) {
  const auto at = [paths](double now) {
    return Snapshot{
        .time = now,
        .striker = paths[0].at(now),
        .target = paths[1].at(now),
        .rollingVelocity = {paths[0].rollingVelocityAt(now), paths[1].rollingVelocityAt(now)}};
  };
  std::vector<Phase> phases;
  for (const double ends : changesAfter(paths, time)) {
    phases.push_back(
        closedFormPhase(std::min(kindAfter(paths[0], time), kindAfter(paths[1], time)), ends, at));
    time = ends;
  }
  return phases;
}

std::optional<double> secondHit(const TablePaths& paths, double time, double reach) {
  // A little less than the reach, so that rounding in the first hit does not count as a second.
  const double touching = reach * (1 - 1e-9);
  for (const double ends : changesAfter(paths, time)) {
    const Motion striker = paths[0].at(time);
    const Motion target = paths[1].at(time);
    const double wait = timeToBall(
        {striker.position - target.position, striker.velocity - target.velocity},
        paths[0].accelerationAt(time) - paths[1].accelerationAt(time), touching, ends - time);
    if (time + wait < ends) return time + wait;
    time = ends;
  }
  return std::nullopt;
}

}  // namespace locus
