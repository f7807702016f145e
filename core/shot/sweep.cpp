#include "core/shot/sweep.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/ranges.hpp"

namespace locus {
namespace {

void simulateOneByOne(const SweepAxis& axis, std::size_t first, std::span<Shot> shots) {
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const auto [setup, offset] = axis[first + i];
    shots[i] = ShotSimulator(setup).simulate(offset);
  }
}

/// Simulates the sweep in rounds of small pieces. `digest` sees each piece on the thread that
/// simulated it, and `take` sees the digests in order on the calling thread.
template <class Digest, class Take>
void inPieces(const SweepAxis& axis, Threads threads, const Progress& progress,
              const Digest& digest, const Take& take) {
  // A round takes some milliseconds, so that progress and cancelling stay prompt.
  const Setup& setup = axis.setup;
  const EvenRange& values = axis.values;
  constexpr double costOfFriction = 20;  // Roughly, for the shots that do not run in vector lanes.
  const double steps = setup.material.isRigid()
                           ? 1
                           : setup.contactTime() / setup.step() *
                                 (setup.material.hasFriction() ? costOfFriction : 1);
  const auto batches = static_cast<std::size_t>(std::clamp(5e3 / steps, 1.0, 256.0));
  const std::size_t pieceSize = batches * ContactBatch::size;
  const auto pieces = static_cast<std::size_t>(std::min(threads.count, 64));

  const ShotSimulator simulator(setup);
  std::vector<std::vector<Shot>> buffers(pieces);
  std::vector<decltype(digest(0, std::span<const Shot>{}))> digests(pieces);
  for (std::size_t done = 0; done < values.count; done += pieces * pieceSize) {
    const std::size_t needed = std::min(pieces, (values.count - done + pieceSize - 1) / pieceSize);
    parallelFor(needed, threads, [&](std::size_t piece) {
      const std::size_t first = done + piece * pieceSize;
      std::vector<Shot>& shots = buffers[piece];
      shots.resize(std::min(pieceSize, values.count - first));
      for (std::size_t i = 0; i < shots.size(); ++i) shots[i].offset = values[first + i];
      axis.shotAt ? simulateOneByOne(axis, first, shots) : simulator.simulate(shots);
      digests[piece] = digest(first, shots);
    });
    for (std::size_t piece = 0; piece < needed; ++piece) take(digests[piece]);
    progress(static_cast<double>(done) / static_cast<double>(values.count));
  }
}

/// The shots with the least and the greatest separation; null if none has one. The cotangent falls
/// as the angle grows, and costs far less.
std::array<const Shot*, 2> extremesOf(std::span<const Shot> shots) {
  std::array<const Shot*, 2> found{};
  double highest = -infinity;
  double lowest = infinity;
  for (const Shot& shot : shots) {
    const double cotangent = dot(shot.strikerVelocity, shot.targetVelocity) /
                             abs(cross(shot.strikerVelocity, shot.targetVelocity));
    if ((cotangent < highest && cotangent > lowest) || !shot.hasSeparation()) continue;
    if (cotangent >= highest) std::tie(found[0], highest) = std::pair{&shot, cotangent};
    if (cotangent <= lowest) std::tie(found[1], lowest) = std::pair{&shot, cotangent};
  }
  return found;
}

void include(SweepSummary& summary, std::optional<Angle> separation) {
  if (!separation) return;
  summary.minSeparation = std::min(*separation, summary.minSeparation.value_or(*separation));
  summary.maxSeparation = std::max(*separation, summary.maxSeparation.value_or(*separation));
}

}  // namespace

void runSweep(const SweepAxis& axis, Threads threads, const Progress& progress,
              const std::function<void(std::span<const Shot>)>& take) {
  inPieces(
      axis, threads, progress, [](std::size_t, std::span<const Shot> shots) { return shots; },
      take);
}

void writeSweep(const SweepAxis& axis, Threads threads, const Progress& progress,
                const std::function<std::string(std::size_t, std::span<const Shot>)>& textOf,
                const std::function<void(std::string_view)>& write) {
  inPieces(axis, threads, progress, textOf, write);
}

SweepAxis Sweep::axis() const {
  if (!variation) return {setup, offsets};
  return {setup, variation->values, [varied = *variation](double value) {
            return std::pair{varied.setupAt(value), varied.offset};
          }};
}

Sweep Sweep::at(double value) const {
  Sweep one{variation ? variation->setupAt(value) : setup, offsets, dots};
  one.offsets.from *= one.setup.reach() / setup.reach();
  one.offsets.to *= one.setup.reach() / setup.reach();
  for (const Comparison& other : comparisons)
    one.comparisons.push_back({other.label, other.sweep.at(value), other.offset});
  return one;
}

std::vector<Shot> allShots(const SweepAxis& axis) {
  std::vector<Shot> all;
  runSweep(axis, {}, noProgress, [&](std::span<const Shot> shots) { append(all, shots); });
  return all;
}

SweepSummary summarise(const SweepAxis& axis, Threads threads, const Progress& progress) {
  SweepSummary whole;
  inPieces(
      axis, threads, progress,
      [](std::size_t /*first*/, std::span<const Shot> shots) {
        SweepSummary part;
        part.count = shots.size();
        for (const Shot* shot : extremesOf(shots)) {
          if (shot != nullptr) include(part, shot->separation());
        }
        return part;
      },
      [&](const SweepSummary& part) {
        whole.count += part.count;
        include(whole, part.minSeparation);
        include(whole, part.maxSeparation);
      });
  return whole;
}

}  // namespace locus
