#pragma once

namespace locus {

/// The largest of 1, 2 or 5 times a power of ten that does not exceed a positive `value`.
double roundDown(double value);

/// The smallest such number that is not below it.
double roundUp(double value);

}  // namespace locus
