#pragma once

namespace locus {

/// The largest of 1, 2 or 5 times a power of ten that does not exceed a positive `value`.
double roundDown(double value);

/// The smallest such number that is not below it.
double roundUp(double value);

/// To a whole multiple of the round number below `grain`.
double roundedTo(double value, double grain);

}  // namespace locus
