#include "core/scene/resolve/sweep_settings.hpp"
#include "core/shot/sweep.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"

namespace locus::bench {
namespace {

double secondsPerShot(std::string_view name, double (*shot)(double)) {
  constexpr int shots = 100;
  double worst = 0;
  const double seconds = secondsOf([&] {
                           for (int i = 1; i <= shots; ++i)
                             worst = greater(worst, shot(0.5 * i) - 90);
                         }) /
                         shots;
  fmt::print("  {}: {:.0f} us a shot, and up to {:.0f} degrees out\n", name, 1e6 * seconds, worst);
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
  const double plain = secondsPerShot("the plain loop", plainShot);
  const double lean = secondsPerShot("the lean loop", leanShot);
  const std::string million = "locus sweep --count 1000000 --summary --format csv --threads ";
  const std::vector<Cost> costs =
      shownInTurn({{"a million shots, one thread", million + "1"},
                   {"a million shots, two threads", million + "2"},
                   {"a million shots with friction 0.3", million + "1 --friction 0.3"}},
                  9);
  const Cost one = costs[0];
  const Cost two = costs[1];
  const Cost rough = costs[2];
  result("times faster than the plain loop", plain * 1e6 / one.seconds, "500, with AVX-512 1000");
  result("times faster than the lean loop", lean * 1e6 / one.seconds, "none");
  result("worst error from 90 degrees", worstErrorOfClassicSweep(), "2e-11");
  result("two threads over one", one.seconds / two.seconds, "1.7");
  const Cost apart = measure(million + "1 & " + million + "1; wait", 5);
  result("two separate processes over one", 2 * one.seconds / apart.seconds,
         "what the cores allow");

  result("cost with friction, over without", rough.seconds / one.seconds, "at most 5");
  compareKernelWithPeak();
  result("verify, ms", 1e3 * shown("verify", "locus verify", 9).seconds, "under 50");
}

}  // namespace locus::bench
