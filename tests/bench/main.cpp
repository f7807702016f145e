// Run by ./dev bench, in a scratch folder and with this build on the PATH.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "tests/bench/measure.hpp"

namespace locus::bench {
namespace {

void show(std::string_view what, const Cost& cost) {
  fmt::print("  {:<46}{:>9.3f} s{:>8.0f} MB   hash {:08x}\n", what, cost.seconds,
             cost.peakBytes / 1e6, cost.hash);
  static_cast<void>(std::fflush(stdout));
}

Cost shown(std::string_view what, const std::string& command, int tries = 5) {
  const Cost cost = measure(command, tries);
  show(what, cost);
  return cost;
}

void result(std::string_view what, double value, std::string_view target) {
  fmt::print("= {:<46}{:>9.4g}   (target: {})\n", what, value, target);
}

/// The crowd of docs/performance.md, `side` balls square, run for `duration`.
std::string writeCrowd(int side, double duration, const std::string& more = "") {
  std::ofstream("crowd.toml") << fmt::format(
      "dt = 0.05\nduration = {0}\nbox = {{ min = [0, 0], max = [{1}, {1}] }}\n[[crowd]]\ncount = "
      "{2}\n"
      "pitch = 56\nradius = [15, 25]\nmass = [1, 4]\nvelocity = [-1, 1]\n{3}",
      duration, 56 * side, side * side, more);
  return "locus run crowd.toml ";
}

double secondsPerShot(std::string_view name, double (*shot)(double)) {
  double best = 1e9;
  double worst = 0;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 1; i <= 100; ++i) worst = std::max(worst, shot(0.5 * i) - 90);
    best = std::min(
        best,
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / 100);
  }
  fmt::print("  {}: {:.0f} us a shot, and up to {:.0f} degrees out\n", name, 1e6 * best, worst);
  return best;
}

void sweep() {
  const double plain = secondsPerShot("the plain loop", plainShot);
  const double lean = secondsPerShot("the lean loop", leanShot);
  const std::string million = "locus sweep --count 1000000 --summary --format csv --threads ";
  const Cost one = shown("a million shots, one thread", million + "1");
  const Cost two = shown("a million shots, two threads", million + "2");
  result("times faster than the plain loop", plain * 1e6 / one.seconds, "200, aim 500");
  result("times faster than the lean loop", lean * 1e6 / one.seconds, "none");
  result("two threads over one", one.seconds / two.seconds, "1.7");
  const Cost apart = measure(million + "1 & " + million + "1; wait", 5);
  result("two separate processes over one", 2 * one.seconds / apart.seconds,
         "what the cores allow");
  result("verify, ms", 1e3 * shown("verify", "locus verify", 9).seconds, "under 50");
}

void crowd() {
  const std::string run = writeCrowd(100, 400) + "--format json --threads ";
  measure("locus export crowd.toml -o crowd.lmp", 1);
  const std::string lammps = "lmp -in crowd.lmp -log none -screen none && cat crowd.dump";
  const Cost ours = shown("10,000 balls, 8,000 steps, one thread", run + "1");
  const Cost theirs = shown("LAMMPS, one rank", lammps);
  const Cost oursOnTwo = shown("10,000 balls, 8,000 steps, two threads", run + "2");
  const Cost theirsOnTwo =
      shown("LAMMPS, two ranks", "mpirun --allow-run-as-root --oversubscribe -np 2 " + lammps);
  result("times faster than LAMMPS, one core", theirs.seconds / ours.seconds, "3, aim 8");
  result("times faster than LAMMPS, two cores", theirsOnTwo.seconds / oursOnTwo.seconds,
         "3, aim 8");
}

void scale() {
  const Cost small = shown("10,000 balls, 8,000 steps", writeCrowd(100, 400) + "--threads 1");
  const Cost large =
      shown("1,000,000 balls, 2,000 steps", writeCrowd(1000, 100) + "--threads 1", 1);
  result("cost of a ball-step, large over small", large.seconds / 2e9 / (small.seconds / 8e7),
         "at most 2");
  result("bytes a ball", large.peakBytes / 1e6, "under 300");
  const Cost few =
      shown("10,000 rigid balls, to time 400", writeCrowd(100, 400) + "--contact rigid");
  const Cost many =
      shown("160,000 rigid balls, to time 400", writeCrowd(400, 400) + "--contact rigid", 1);
  result("cost of a rigid ball, large over small", many.seconds / (16 * few.seconds), "near 1");
  const Cost csv =
      shown("ten million shots to CSV", "locus sweep --count 10000000 --format csv", 1);
  result("their peak memory, MB", csv.peakBytes / 1e6, "under 100");
}

void files() {
  std::ofstream tracks("tracks.csv");
  tracks << "t,x1,y1,x2,y2\n";
  for (int row = 0; row < 1'000'000; ++row) {
    const double since = row / 1e3 - 500;  // A half-ball hit.
    const double after = std::max(since, 0.0);
    tracks << fmt::format("{:.3f},{:.7f},{:.7f},{:.7f},{:.7f}\n", row / 1e3,
                          since - 0.75 * after - 0.0433013, 0.025 + 0.4330127 * after, 0.75 * after,
                          -0.4330127 * after);
  }
  tracks.close();
  result("a million rows of tracks, s", shown("measure", "locus measure tracks.csv").seconds,
         "about 1");
  result("the default GIF, s",
         shown("the default GIF", "locus export --format gif -o /dev/stdout").seconds, "under 3");
}

void page() {
  static_cast<void>(std::fflush(stdout));
  measure(shellWord(LOCUS_SOURCE_DIR) + "/tests/page/run.sh .. bench >&2", 1);
}

void window() {
  measure("xvfb-run -a -s '-screen 0 1280x720x24' locus_frame_bench >frame 2>/dev/null", 1);
  double milliseconds = 0;
  std::ifstream("frame") >> milliseconds;
  result("a frame of the window, ms", milliseconds, "under 16");
}

}  // namespace
}  // namespace locus::bench

int main(int argc, char** argv) try {
  using namespace locus::bench;
  const std::vector<std::pair<std::string_view, void (*)()>> parts{
      {"sweep", sweep}, {"crowd", crowd},   {"scale", scale},
      {"files", files}, {"window", window}, {"page", page}};
  bool any = false;
  for (const auto& [name, run] : parts) {
    if (argc > 1 && name != argv[1]) continue;
    fmt::print("{}\n", name);
    run();
    any = true;
  }
  if (!any) locus::fail("the parts are sweep, crowd, scale, files, window and page");
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 2;
}
