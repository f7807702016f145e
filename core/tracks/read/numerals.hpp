#pragma once

#include <string>
#include <string_view>

namespace locus {

/// Rewrites a number from any of Java's locales with ASCII digits, signs and exponent, as in
/// 3,7E-1 for 3,7×10^−1. The Arabic decimal separator becomes `decimalMark`. The result is empty
/// if `text` holds a letter that no number does.
std::string asciiNumber(std::string_view text, char decimalMark);

}  // namespace locus
