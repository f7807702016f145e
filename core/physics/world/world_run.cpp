#include "core/physics/world/world_run.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace locus {
namespace {

constexpr double mostDots = 1000;
constexpr std::size_t mostTrails = 64;
constexpr std::size_t trailsInACrowd = 6;

}  // namespace

WorldRun::WorldRun(const World& world, const DotSpacing& dots, Threads threads)
    : world_(&world), dots_(dots), samples_(dots), threads_(threads) {
  const auto balls = static_cast<double>(world.balls.size());
  dots_.interval *= greater(1.0, std::ceil((dots_.count() - 1) / mostDots));
  samples_.interval = dots.duration / std::clamp(std::floor(2e6 / balls), 10.0, 400.0);
  for (std::size_t i = 0; i < world.balls.size() && trails_.size() <= mostTrails; ++i) {
    if (!world.balls[i].fixed) trails_.push_back({i, {}});
  }
  if (trails_.size() > mostTrails) trails_.resize(trailsInACrowd);
  if (world.table && world.balls.size() <= mostTrails)
    tableShot_ = playOut(world, lesser(dots.duration, longestTableShot));
  restart();
}

void WorldRun::restart() {
  simulation_ = simulate(*world_, threads_);
  time_ = 0;
  motions_ = startingMotions(*world_);
  for (Trail& trail : trails_) trail.dots = {motions_[trail.ball].position};
  dotsTaken_ = 1;
  energies_ = {{0, invariantsOf(*world_, motions_)}};
}

void WorldRun::seek(double time, const TimeCallback& onTime) {
  if (time < time_) restart();
  const auto due = [](const DotSpacing& series, std::size_t taken) {
    return static_cast<double>(taken) < series.count() ? series.time(taken) : infinity;
  };
  while (time_ < time) {
    const double dot = due(dots_, dotsTaken_);
    const double sample = due(samples_, energies_.size());
    const double next = std::min({time, dot, sample});
    double reached = time_;
    try {
      motions_ = simulation_->motionsAt(next, [&](double now) {
        reached = now;
        onTime(now);
      });
    } catch (const Error&) {
      restart();  // A run that blew up has no state to show.
      throw;
    } catch (...) {
      time_ = lesser(reached, std::nextafter(next, 0.0));
      motions_ = simulation_->motionsAt(time_, [](double) {});
      throw;
    }
    time_ = next;
    if (next == dot) {
      for (Trail& trail : trails_) trail.dots.push_back(motions_[trail.ball].position);
      ++dotsTaken_;
    }
    if (next == sample) energies_.push_back({next, invariantsOf(*world_, motions_)});
    onTime(time_);
  }
}

}  // namespace locus
