#include <fstream>

#include "core/scene/file/library.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"
#include "tests/support/scenes.hpp"

namespace locus::bench {
namespace {

constexpr const char* falling = "contact = \"rigid\"\ngravity = [0, -9.81]\n";

std::string box(Vec2 size) {
  return fmt::format("box = {{ min = [0, 0], max = [{}, {}] }}\n", size.x, size.y);
}

/// Leaves the scene in NAME.toml, to be profiled or watched.
double secondsToRun(std::string_view what, const std::string& name, const std::string& scene,
                    const std::string& flags = "") {
  std::ofstream(name + ".toml") << scene;
  return shown(what, fmt::format("locus run {}.toml --threads 1 {} 2>/dev/null", name, flags), 3)
      .seconds;
}

void sleepingPile() {
  const std::string pile =
      falling + box({20, 20}) +
      "restitution = 0.5\n[[crowd]]\ncount = 150\nradius = 0.5\nvelocity = [-1, 1]\n";
  const double brief = secondsToRun("a pile of 150, to time 20", "pile", pile, "--duration 20");
  const double tenfold = secondsToRun("the same, to time 200", "pile", pile, "--duration 200");
  result("cost of ten times the duration", tenfold / brief, "at most 1.5");
}

void heavyOnLight() {
  const std::string scene = falling + box({6, 6}) + "restitution = 0.5\nduration = 5\n" +
                            test::ball({3, 0.5}) + test::ball({3, 2}, {}, 1e7);
  result("a ball on one 1e7 times as light, s", secondsToRun("two balls", "heavy", scene),
         "under 1");
}

void funnel() {
  const std::string scene =
      falling + box({2, 4}) +
      "restitution = 0.3\nduration = 5\n[[crowd]]\ncount = 80\nradius = [0.04, 0.06]\n"
      "region = { min = [0, 2.3], max = [2, 4] }\n"
      "[[wall]]\nfrom = [0, 2.2]\nto = [0.84, 1.2]\n[[wall]]\nfrom = [2, 2.2]\nto = [1.16, 1.2]\n";
  const double rough =
      secondsToRun("a funnel with friction 0.3", "funnel", scene, "--friction 0.3");
  result("cost of a smooth funnel, over that",
         secondsToRun("a smooth funnel", "funnel", scene) / rough, "under 2");
}

/// Only the simulation is timed, and not the reading of the file.
double secondsAmongPegs(int side) {
  const Experiment experiment = test::experimentOf(
      "contact = \"rigid\"\nduration = 10000\n" + box({3.0 * side, 3.0 * side}) +
      fmt::format("[[crowd]]\ncount = {}\nradius = 1\npitch = 3\nfixed = true\n", side * side) +
      test::ball({1.5 * side, 1.5 * side}, {8, 6}, 1, 0.2));
  std::size_t hits = 0;
  const double seconds = secondsOf([&] {
    hits = 0;
    simulate(experiment.world, {}, [&](const Hit&) {
      ++hits;
    })->motionsAt(experiment.dots.duration, test::ignoreTime);
  });
  fmt::print("  one ball among {} pegs: {:.3f} s for {} hits\n", side * side, seconds, hits);
  return seconds;
}

/// The built-in board's pegs and bins, under a taller column of beads.
void galtonBoard() {
  constexpr double duration = 6;  // Seconds, by when the last bead has landed.
  std::string scene =
      falling +
      fmt::format("restitution = 0.3\nfriction = 0.1\ninertia = 0.4\nduration = {}\n", duration) +
      "box = { min = [-0.3, 0], max = [0.3, 1.2] }\n"
      "[[crowd]]\ncount = 1000\nradius = 0.003\nmass = 0.002\nregion = { min = [-0.04, 0.38], max "
      "= [0.04, 1.2] }\n"
      "[[crowd]]\ncount = 75\nradius = 0.006\npitch = 0.04\nfixed = true\nregion = { min = [-0.3, "
      "0.14], max = [0.3, 0.36] }\n"
      "[[crowd]]\ncount = 70\nradius = 0.006\npitch = 0.04\nfixed = true\nregion = { min = [-0.28, "
      "0.16], max = [0.28, 0.38] }\n";
  for (int bin = 0; bin < 14; ++bin)
    scene +=
        fmt::format("[[wall]]\nfrom = [{0:.2f}, 0]\nto = [{0:.2f}, 0.14]\n", 0.04 * bin - 0.26);
  result("a Galton board of 1,000, over real time",
         secondsToRun("its 6 seconds", "galton", scene) / duration, "under 1/3");
}

void placingCrowds() {
  const auto scene = [](int crowds) {
    std::string text = "contact = \"rigid\"\nduration = 1e-9\n" + box({1000, 1000});
    for (int i = 0; i < crowds; ++i)
      text += fmt::format("[[crowd]]\ncount = {}\nradius = 1\nseed = {}\n", 100'000 / crowds, i);
    return text;
  };
  const double one = secondsToRun("placing one crowd of 100,000", "one", scene(1));
  const double many = secondsToRun("placing 1,000 crowds of 100", "many", scene(1000));
  result("cost of many crowds, over one", many / one, "at most 1.5");
}

void showPile(std::string_view engine, double seconds, const World& world,
              const std::vector<std::vector<Motion>>& frames) {
  double deepest = 0;
  for (const std::vector<Motion>& frame : frames)
    deepest = greater(deepest, test::deepestOverlap(world, frame));
  fmt::print(
      "  {:<8}{:.2f} s, to time {:.1f}; deepest overlap {:.4f} on the way, {:.4f} at the end\n",
      engine, seconds, static_cast<double>(frames.size()) / 10, deepest,
      test::deepestOverlap(world, frames.back()));
}

}  // namespace

void table() {
  const auto millisecondsOf = [](std::string_view what, const std::string& scene) {
    const World world = test::experimentOf(scene).world;
    constexpr int shots = 200;
    const double seconds = secondsOf([&] {
      for (int i = 0; i < shots; ++i) playOut(world);
    });
    fmt::print("  {} has {} hits\n", what, playOut(world).hits.size());
    return 1000 * seconds / shots;
  };
  result("a break, ms", millisecondsOf("the break", std::string(builtInScene("break").text)),
         "under 1.4");
  result("a three-ball shot, ms",
         millisecondsOf("the shot", "table = 'pool'\n" +
                                        test::ball({0.6, 0.5}, {2.5, 0.35}, 0.17, 0.028575) +
                                        test::ball({1.5, 0.65}, {}, 0.17, 0.028575) +
                                        test::ball({2, 0.9}, {}, 0.17, 0.028575)),
         "under 0.04");
}

void rigid() {
  sleepingPile();
  heavyOnLight();
  funnel();

  const double few = secondsAmongPegs(30);
  result("cost among 90,000 pegs, over 900", secondsAmongPegs(300) / few, "at most 2");
  galtonBoard();
  placingCrowds();
}

void race() {
  const std::string scene = falling + box({100, 50}) +
                            "restitution = 0.2\nfriction = 0.5\nduration = 60\n[[crowd]]\ncount = "
                            "2000\nradius = [0.4, 0.5]\n";
  std::ofstream("race.toml") << scene;
  const Experiment experiment = test::experimentOf(scene);
  std::vector<std::vector<Motion>> frames;
  const double theirs = secondsOf([&] { frames = dropInBox2d(experiment); }, 1);
  showPile("Box2D", theirs, experiment.world, frames);
  const double theirOverlap = test::deepestOverlap(experiment.world, frames.back());

  const auto isStill = [](const Motion& ball) { return ball.velocity == Vec2{}; };
  const double ours = secondsOf(
      [&] {
        const auto simulation = simulate(experiment.world, {});
        frames.clear();
        for (int tenths = 1; tenths <= 10 * experiment.dots.duration; ++tenths) {
          if (std::ranges::all_of(
                  frames.emplace_back(simulation->motionsAt(tenths / 10.0, test::ignoreTime)),
                  isStill))
            break;
        }
      },
      1);
  showPile("locus", ours, experiment.world, frames);
  result("times faster than Box2D", theirs / ours, "at least 1");
  result("deepest overlap at the end, over Box2D's",
         test::deepestOverlap(experiment.world, frames.back()) / theirOverlap, "at most 1");
}

}  // namespace locus::bench
