#pragma once

#include <array>
#include <functional>
#include <vector>

namespace locus {

using Residuals = std::function<std::vector<double>(const std::array<double, 3>&)>;

/// The point near `start` at which the squares of the residuals, of which there are three or more,
/// add up to least. It is Eigen's Levenberg-Marquardt method.
std::array<double, 3> leastSquares(const Residuals& residuals, std::array<double, 3> start);

}  // namespace locus
