#include "tests/support/given.hpp"

#include <functional>
#include <iterator>
#include <sstream>

#include "app/cli/arguments.hpp"
#include "core/base/choice.hpp"
#include "core/scene/resolve/sweep_settings.hpp"

namespace locus::test {

Settings given(const std::string& flags) {
  std::istringstream words(flags);
  return parseCommandLine({std::istream_iterator<std::string>(words), {}}).arguments.settings;
}

Sweep sweepGiven(const std::string& flags) {
  Warnings ignored;
  return makeSweep(given(flags), Purpose::Table, ignored);
}

Shot shotGiven(const std::string& flags) {
  const Sweep sweep = sweepGiven(flags);
  return ShotSimulator(sweep.setup).simulate(sweep.offsets[0]);
}

std::vector<std::string> softLaws() {
  std::vector<std::string> names;
  for (const NormalLaw& law : allChoices(NormalLaw{})) {
    if (exponentOf(law)) names.emplace_back(nameOf(law));
  }
  return names;
}

std::vector<std::string> allLaws() {
  std::vector<std::string> names = softLaws();
  names.emplace_back(Rigid::name);
  return names;
}

double degrees(std::optional<Angle> angle) {
  return angle ? angle->degrees() : std::nan("");
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance) {
  if (abs(actual.x - expected.x) <= tolerance && abs(actual.y - expected.y) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << fmt::format("({}, {}) is not within {} of ({}, {})", actual.x, actual.y, tolerance,
                        expected.x, expected.y);
}

}  // namespace locus::test
