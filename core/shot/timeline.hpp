#pragma once

#include <array>

#include "core/shot/sweep.hpp"

namespace locus {

/// One shot as it is played: the contact, however short, gets a third of the playing time.
class Timeline {
public:
  /// A close-up plays only the contact, with a little flight before and after it.
  enum class Span : std::uint8_t { WholeShot, Contact };

  Timeline(const Sweep& sweep, double offset, Span span = Span::WholeShot);

  /// `progress` runs from 0 to 1.
  [[nodiscard]] double timeAt(double progress) const;
  [[nodiscard]] double progressAt(double time) const;

private:
  /// Time is linear in progress between the start, first touch, parting and the end.
  std::array<double, 4> times_{};
  std::array<double, 4> marks_{};
};

}  // namespace locus
