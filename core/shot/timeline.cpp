#include "core/shot/timeline.hpp"

#include <algorithm>

#include "core/shot/touch.hpp"

namespace locus {
namespace {

double interpolate(const std::array<double, 4>& from, const std::array<double, 4>& to, double at) {
  for (std::size_t i = 1; i < from.size(); ++i) {
    if (at < from[i] && from[i] > from[i - 1]) {
      return std::lerp(to[i - 1], to[i],
                       greater(0.0, (at - from[i - 1]) / (from[i] - from[i - 1])));
    }
  }
  return to.back();
}

}  // namespace

Timeline::Timeline(const Sweep& sweep, double offset, Span span) {
  if (span == Span::Contact) {
    // Each flight lasts this share of the contact, or with no contact of the time to cover the
    // reach.
    constexpr double flight = 0.25;
    const double meets = meetingTime(sweep.setup, offset);
    const auto [begins, parts] =
        Trajectory(sweep.setup, offset).contact().value_or(std::array{meets, meets});
    const double margin =
        flight *
        (parts > begins ? parts - begins : sweep.setup.reach() / sweep.setup.closingSpeed());
    const double first = parts > begins ? flight / (1 + 2 * flight) : 0.5;
    times_ = {greater(begins - margin, 0.0), begins, parts, parts + margin};
    marks_ = {0, first, 1 - first, 1};
    return;
  }
  const double end = sweep.dots.duration;
  const auto contact = Trajectory(sweep.setup, offset).contact().value_or(std::array{end, end});
  const double begins = lesser(contact[0], end);
  const double parts = lesser(contact[1], end);
  const double slow = parts > begins ? greater(1.0 / 3, (parts - begins) / end) : 0;
  const double flying = end - (parts - begins);
  const double before = flying > 0 ? (1 - slow) * begins / flying : 0;
  times_ = {0, begins, parts, end};
  marks_ = {0, before, before + slow, 1};
}

double Timeline::timeAt(double progress) const {
  return interpolate(marks_, times_, progress);
}

double Timeline::progressAt(double time) const {
  return interpolate(times_, marks_, time);
}

}  // namespace locus
