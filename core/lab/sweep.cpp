#include "core/lab/sweep.hpp"

#include <algorithm>

namespace locus {
namespace {

/// Simulates the sweep in rounds of small pieces. `digest` sees each piece on the thread that
/// simulated it, and `take` sees the digests in order on the calling thread.
template <class Digest, class Take>
void inPieces(const Setup& setup, const Offsets& offsets, Threads threads, const Progress& progress,
              const Digest& digest, const Take& take) {
  // A round takes some milliseconds, so that progress and cancelling stay prompt.
  const double steps = setup.material.isRigid() ? 1 : setup.contactTime() / setup.step();
  const auto batches = static_cast<std::size_t>(std::clamp(5e3 / steps, 1.0, 256.0));
  const std::size_t pieceSize = batches * ContactBatch::size;
  const auto pieces = static_cast<std::size_t>(std::min(threads.count, 64));

  const Shooter shooter(setup);
  std::vector<std::vector<Shot>> buffers(pieces);
  std::vector<decltype(digest(std::span<const Shot>{}))> digests(pieces);
  for (std::size_t done = 0; done < offsets.count; done += pieces * pieceSize) {
    const std::size_t needed = std::min(pieces, (offsets.count - done + pieceSize - 1) / pieceSize);
    parallelFor(needed, threads, [&](std::size_t piece) {
      const std::size_t first = done + piece * pieceSize;
      std::vector<Shot>& shots = buffers[piece];
      shots.resize(std::min(pieceSize, offsets.count - first));
      for (std::size_t i = 0; i < shots.size(); ++i) shots[i].offset = offsets[first + i];
      shooter.fire(shots);
      digests[piece] = digest(shots);
    });
    for (std::size_t piece = 0; piece < needed; ++piece) take(digests[piece]);
    progress(static_cast<double>(done) / static_cast<double>(offsets.count));
  }
}

void include(SweepSummary& summary, std::optional<Angle> separation) {
  if (!separation) return;
  summary.minSeparation = std::min(*separation, summary.minSeparation.value_or(*separation));
  summary.maxSeparation = std::max(*separation, summary.maxSeparation.value_or(*separation));
}

}  // namespace

double Offsets::operator[](std::size_t index) const {
  if (index == 0) return from;
  if (index + 1 == count) return to;
  // Weighting both ends keeps a symmetric range symmetric. What is zero but for rounding is zero.
  const auto last = static_cast<double>(count - 1);
  const auto taken = static_cast<double>(index);
  const double sum = from * (last - taken) + to * taken;
  return abs(sum) < 1e-15 * abs(to * taken) ? 0 : sum / last;
}

std::size_t Offsets::nearest(double offset) const {
  if (from == to) return 0;
  const double fraction = std::clamp((offset - from) / (to - from), 0.0, 1.0);
  return static_cast<std::size_t>(std::lround(fraction * static_cast<double>(count - 1)));
}

Offsets Offsets::thinned(std::size_t most) const {
  return {from, to, std::min(count, most)};
}

void runSweep(const Setup& setup, const Offsets& offsets, Threads threads, const Progress& progress,
              const std::function<void(std::span<const Shot>)>& take) {
  inPieces(
      setup, offsets, threads, progress, [](std::span<const Shot> shots) { return shots; }, take);
}

std::vector<Shot> allShots(const Setup& setup, const Offsets& offsets) {
  std::vector<Shot> all;
  runSweep(setup, offsets, {}, noProgress,
           [&](std::span<const Shot> shots) { all.insert(all.end(), shots.begin(), shots.end()); });
  return all;
}

SweepSummary summarise(const Setup& setup, const Offsets& offsets, Threads threads,
                       const Progress& progress) {
  SweepSummary whole;
  inPieces(
      setup, offsets, threads, progress,
      [](std::span<const Shot> shots) {
        SweepSummary part;
        part.count = shots.size();
        for (const Shot& shot : shots) include(part, shot.separation());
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
