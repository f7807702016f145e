#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/scene/settings/settings.hpp"
#include "core/shot/sweep.hpp"
#include "core/shot/verification.hpp"

/// Settings and sweeps written the way that users write them.
namespace locus::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// From flags parted by spaces, such as "--mass 2 --contact hertz".
Settings given(const std::string& flags);
Sweep sweepGiven(const std::string& flags);
/// The first shot of that sweep.
Shot shotGiven(const std::string& flags);

/// The names of the soft laws, or of every law under which balls part.
std::vector<std::string> softLaws();
std::vector<std::string> allLaws();

/// An angle that must exist, in degrees; NaN, which is near nothing, if it does not.
double degrees(std::optional<Angle> angle);

/// The message of the Error that `work` throws; empty if it throws none.
std::string refusal(const std::function<void()>& work);

testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance);

/// The sweep with these flags, checked to a millionth of a degree.
inline Verification verified(const std::string& flags) {
  return verify(sweepGiven(flags).axis(), Angle::fromDegrees(1e-6), {}, noProgress);
}

}  // namespace locus::test
