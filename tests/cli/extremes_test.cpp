#include <nlohmann/json.hpp>

#include "core/math/random.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

using Json = nlohmann::json;

/// Extreme but finite settings, drawn so that a fair share of them make sense together.
class Extremes : public testing::Test {
protected:
  double size() { return std::pow(10, random_.between(-1, 1) * (chance(0.5) ? 39 : 3)); }
  bool chance(double share) { return random_.between(0, 1) < share; }
  std::string pick(const std::vector<std::string>& words) {
    return words[static_cast<std::size_t>(random_.between(0, static_cast<double>(words.size())))];
  }

  std::string flags(std::initializer_list<const char*> names) {
    std::string text =
        " --contact " + pick(allLaws()) + " --restitution " + pick({"1", "1", "0.5", "0.001", "0"});
    for (const char* name : names) {
      if (chance(0.3)) text += fmt::format(" --{} {}", name, size());
    }
    return text;
  }

  /// The output of a command that was carried out, or nothing for a clear refusal.
  std::optional<std::string> attempt(const std::string& command) {
    const Result result = shell_.run("timeout 100 locus " + command);
    EXPECT_LE(result.status, 2) << command << "\n" << result.err;
    EXPECT_THAT(result.out + result.err, Not(testing::ContainsRegex("[^a-z](nan|inf)[^a-z]")))
        << command;
    if (result.status < 2) return result.out;
    EXPECT_THAT(result.err, testing::ContainsRegex("locus: .*(--[a-z]+|s\\.toml|t\\.csv|ball)"))
        << command;
    return std::nullopt;
  }

  [[nodiscard]] const Workspace& shell() const { return shell_; }

private:
  Random random_{7};
  Workspace shell_;
};

TEST_F(Extremes, ASweepIsFiniteOrIsRefused) {
  int done = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const std::string settings = flags({"speed", "mass", "target-mass", "radius", "target-radius",
                                        "distance", "stiffness", "duration"}) +
                                 " --count 4";
    const std::string stepped =
        settings + " --integrator " + pick({"precise", "verlet", "constant-force"});
    if (!attempt("sweep --format json" + stepped)) continue;
    ++done;
    attempt("verify" + stepped);
    if (trial % 4 == 0) attempt("converge" + settings);
    attempt("export -o /dev/stdout --format svg --figure " +
            pick({"shot", "fan", "angles", "velocities", "force"}) + stepped);
  }
  EXPECT_GT(done, 40);
}

TEST_F(Extremes, ASceneIsFiniteAndConservesMomentumOrIsRefused) {
  int done = 0;
  for (int trial = 0; trial < 80; ++trial) {
    const double radius = size();
    const double speed = size();
    const std::array masses{size(), size()};
    const double stiffness =
        lesser(masses[0], masses[1]) * square(speed / radius) * (chance(0.8) ? 1e3 : size());
    shell().write("s.toml",
                  fmt::format("duration = {}\nstiffness = {}", 5 * radius / speed, stiffness) +
                      ball({-3 * radius, radius}, {speed, 0}, masses[0], radius) +
                      ball({}, {}, masses[1], radius));
    const std::string settings = flags({"dt"});
    if (exponentOf(*given(settings).contact) && abs(std::log10(radius)) > 3) {
      shell()(
          "sed -i 's/^duration.*/duration = 1e-40/' s.toml");  // Sound but far too long otherwise.
    }
    const std::optional<std::string> out = attempt("run s.toml --format json" + settings);
    if (!out) continue;
    ++done;
    const Json balls = Json::parse(*out)["balls"];
    EXPECT_NEAR(
        (balls[0]["vx"].get<double>() + masses[1] / masses[0] * balls[1]["vx"].get<double>()) /
            speed,
        1, 1e-9);
    attempt("export s.toml -o /dev/stdout --format svg --figure " + pick({"shot", "energy"}) +
            settings);
  }
  EXPECT_GT(done, 15);
}

TEST_F(Extremes, AMeasurementIsTheSameInAnyUnits) {
  const auto separation = [](const std::string& out) {
    return Json::parse(out)["shots"][0]["separation_deg"].get<double>();
  };
  const double usual = separation(
      shell()("locus measure --sample -o sample.txt; locus measure sample.txt --format json"));
  for (int trial = 0; trial < 20; ++trial) {
    shell()(fmt::format(
        "awk -v s={} 'NR > 4 {{ printf \"%.17g,%.17g,%.17g,%.17g\\n\", s*$2, s*$3, s*$4, s*$5 }}' "
        "sample.txt >t.csv",
        size()));
    const auto out = attempt(fmt::format("measure t.csv --format json -o t.svg --fps {} --mass {}",
                                         std::pow(10, trial / 2.0 - 2), size()));
    EXPECT_NEAR(separation(out.value()), usual, 1e-4);
  }
}

}  // namespace
}  // namespace locus::test
