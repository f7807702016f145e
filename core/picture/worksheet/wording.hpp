#pragma once

#include "core/picture/worksheet/problems.hpp"

namespace locus {

// The words of a problem. Its rows of dots run from A to B, from C to D and from E to F.

std::string statementOf(const Problem& problem, const Appearance& look);

/// The working, one step to a line, from what a ruler and a protractor give. The last line is the
/// answer.
std::vector<std::string> workingOf(const Problem& problem, const Appearance& look);

}  // namespace locus
