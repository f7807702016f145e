#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace locus {

/// Calls `visit(i)` in order for each i below `count` that passes `test(i)`.
///
/// It is for tests whose results a processor cannot predict. They are gathered as the bits of a
/// word, so that no test waits for the one before it.
template <class Test, class Visit>
void forEachWhere(std::size_t count, const Test& test, const Visit& visit) {
  constexpr std::size_t bits = 64;
  for (std::size_t first = 0; first < count; first += bits) {
    std::uint64_t passed = 0;
    for (std::size_t i = std::min(first + bits, count); i > first; --i)
      passed = 2 * passed + (test(i - 1) ? 1U : 0U);
    for (; passed != 0; passed &= passed - 1)
      visit(first + static_cast<std::size_t>(std::countr_zero(passed)));
  }
}

}  // namespace locus
