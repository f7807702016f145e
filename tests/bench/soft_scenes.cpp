#include <fstream>

#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"
#include "tests/support/scenes.hpp"

namespace locus::bench {
namespace {

constexpr const char* withFriction = "friction = 0.3\n";

/// The crowd of docs/performance.md, `side` balls square, run for `duration`.
std::string writeCrowd(const std::string& name, int side, double duration,
                       const std::string& settings = "") {
  std::ofstream(name + ".toml") << fmt::format(
      "{3}dt = 0.05\nduration = {0}\nbox = {{ min = [0, 0], max = [{1}, {1}] }}\n[[crowd]]\n"
      "count = {2}\npitch = 56\nradius = [15, 25]\nmass = [1, 4]\nvelocity = [-1, 1]\n",
      duration, 56 * side, side * side, settings);
  return "locus run " + name + ".toml ";
}

/// Only elastic springs carry over to LAMMPS. So the heap settles with damping, and is timed
/// without.
void writeHeap() {
  const std::string both =
      std::string(withFriction) +
      "stiffness = 2e5\ndt = 4e-4\ngravity = [0, -9.81]\nbox = { min = [0, 0], max = [250, 60] }\n";
  const Experiment poured =
      test::experimentOf(both +
                         "restitution = 0.3\nduration = 15\n[[crowd]]\ncount = 10000\npitch = "
                         "1.1\nradius = [0.4, 0.5]\nvelocity = [-1, 1]\n");
  const std::vector<Motion> settled = test::endOf(poured, allCores());
  std::ofstream file("heap.toml");
  file << both << "duration = 2\n";
  for (std::size_t i = 0; i < settled.size(); ++i)
    file << test::ball(settled[i].position, {}, 1, poured.world.balls[i].radius);
}

void raceLammps(const std::string& name, std::string_view target) {
  measure(fmt::format("locus export {0}.toml -o {0}.lmp 2>/dev/null", name), 1);
  const std::string run =
      fmt::format("locus run {}.toml 2>/dev/null --format json --threads ", name);
  const std::string lammps =
      fmt::format("lmp -in {0}.lmp -log none -screen none && cat {0}.dump", name);
  const std::vector<Cost> costs = shownInTurn(
      {{"locus, one thread", run + "1"},
       {"LAMMPS, one rank", lammps},
       {"locus, two threads", run + "2"},
       {"LAMMPS, two ranks", "mpirun --allow-run-as-root --oversubscribe -np 2 " + lammps}});
  result("times faster than LAMMPS, one core", costs[1].seconds / costs[0].seconds, target);
  result("times faster than LAMMPS, two cores", costs[3].seconds / costs[2].seconds, target);
}

void compareSizes(const std::string& settings) {
  // Both take seconds, so that neither can fit into a quiet spell on the computer.
  const std::vector<Cost> costs = shownInTurn(
      {{"10,000 balls, 80,000 steps", writeCrowd("small", 100, 4000, settings) + "--threads 1"},
       {"1,000,000 balls, 4,000 steps", writeCrowd("large", 1000, 200, settings) + "--threads 1"}},
      1);
  result("cost of a ball-step, large over small", costs[1].seconds / 4e9 / (costs[0].seconds / 8e8),
         "at most 1.5");
  result("bytes a ball", costs[1].peakBytes / 1e6, "under 400");
}

}  // namespace

void crowd() {
  fmt::print("  10,000 smooth balls, 8,000 steps\n");
  writeCrowd("crowd", 100, 400);
  raceLammps("crowd", "6, with AVX-512 8");
  fmt::print("  The same with friction\n");
  writeCrowd("crowd", 100, 400, withFriction);
  raceLammps("crowd", "4");
  fmt::print("  A settled heap of 10,000 balls with friction, 5,000 steps\n");
  writeHeap();
  raceLammps("heap", "4");
}

void scale() {
  compareSizes("");
  fmt::print("  The same with friction\n");
  compareSizes(withFriction);
  const Cost few =
      shown("10,000 rigid balls, to time 400", writeCrowd("crowd", 100, 400) + "--contact rigid");
  const Cost many = shown("160,000 rigid balls, to time 400",
                          writeCrowd("crowd", 400, 400) + "--contact rigid", 1);
  result("cost of a rigid ball, large over small", many.seconds / (16 * few.seconds), "near 1");
  const Cost csv =
      shown("ten million shots to CSV", "locus sweep --count 10000000 --format csv", 1);
  result("their peak memory, MB", csv.peakBytes / 1e6, "under 100");
}

}  // namespace locus::bench
