#include "core/base/time_left.hpp"

#include <cmath>

#include "core/base/language.hpp"
#include "core/base/text.hpp"

namespace locus {
namespace {

constexpr double minute = 60;
constexpr double hour = 60 * minute;
constexpr double day = 24 * hour;
constexpr double year = 365 * day;

/// Seconds over which the rate is measured: long enough to be steady, and short enough to warn
/// soon.
constexpr double sampleSpan = 2;

/// A user may well choose to wait for anything shorter.
constexpr double longWait = 5 * minute;

std::string inWords(double seconds) {
  const auto in = [&](double unit) {
    return static_cast<std::size_t>(rounded(std::round(seconds / unit), 2));
  };
  if (!(seconds < year)) return tr("more than a year");
  if (seconds > 2 * day) return trPlural("about {count} day", "about {count} days", in(day));
  if (seconds > 2 * hour) return trPlural("about {count} hour", "about {count} hours", in(hour));
  return trPlural("about {count} minute", "about {count} minutes", in(minute));
}

}  // namespace

const std::optional<std::string>& TimeLeft::update(double seconds, double fraction) {
  if (sampleTime_ && seconds - *sampleTime_ < sampleSpan) return estimate_;
  if (sampleTime_ && fraction >= sampleFraction_) {
    const double left = (1 - fraction) * (seconds - *sampleTime_) / (fraction - sampleFraction_);
    estimate_ = left > longWait ? std::optional(inWords(left)) : std::nullopt;
  }
  sampleTime_ = seconds;
  sampleFraction_ = fraction;
  return estimate_;
}

}  // namespace locus
