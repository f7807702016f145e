#include "core/scene/resolve/sweep_settings.hpp"
#include "core/shot/sweep.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"

namespace locus::bench {
namespace {

double secondsPerPlainShot() {
  constexpr int shots = 100;
  double worst = 0;
  const double seconds = secondsOf([&] {
                           for (int i = 1; i <= shots; ++i)
                             worst = greater(worst, plainShot(0.5 * i) - 90);
                         }) /
                         shots;
  fmt::print("  the plain loop: {:.0f} us a shot, and up to {:.0f} degrees out\n", 1e6 * seconds,
             worst);
  return seconds;
}

double worstErrorOfClassicSweep() {
  Warnings ignored;
  double worst = 0;
  for (const Shot& shot : allShots(makeSweep(defaultSettings(), Purpose::Table, ignored).axis())) {
    if (const auto separation = shot.separation())
      worst = greater(worst, abs(separation->degrees() - 90));
  }
  return worst;
}

}  // namespace

void sweep() {
  const double plain = secondsPerPlainShot();
  const std::string million = "locus sweep --count 1000000 --summary --format csv --threads ";
  const std::vector<Cost> costs =
      shownInTurn({{"a million shots, one thread", million + "1"},
                   {"a million shots, two threads", million + "2"},
                   {"a million shots with friction 0.3", million + "1 --friction 0.3"}},
                  9);
  const Cost one = costs[0];
  const Cost two = costs[1];
  const Cost rough = costs[2];
  result("times faster than the plain loop", plain * 1e6 / one.seconds, "none");
  result("worst error from 90 degrees", worstErrorOfClassicSweep(), "2e-11");
  result("two threads over one", one.seconds / two.seconds, "1.7");
  const Cost apart = measure(million + "1 & " + million + "1; wait", 5);
  result("two separate processes over one", 2 * one.seconds / apart.seconds,
         "what the cores allow");

  result("cost with friction, over without", rough.seconds / one.seconds, "at most 5");
  for (const auto& [law, target] : {std::pair{"hertz", "at most 10"},
                                    {"hertz --friction 0.3", "at most 60"},
                                    {"inverse-square --strength 375", "under 20"},
                                    {"dipole --strength 1e6", "under 20"}}) {
    const Cost cost = shown(law, million + "1 --contact " + law, 2);
    result(fmt::format("cost of {}, over the spring", law), cost.seconds / one.seconds, target);
  }
  const Cost rows =
      shown("a million shots to CSV", "locus sweep --count 1000000 --threads 2 -o million.csv", 3);
  result("cost of the CSV, over the summary", rows.seconds / two.seconds, "at most 3");
  compareKernelWithPeak();
  result("verify, ms", 1e3 * shown("verify", "locus verify", 9).seconds, "under 50");
}

}  // namespace locus::bench
