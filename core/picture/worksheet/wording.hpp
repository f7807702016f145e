#pragma once

#include "core/picture/worksheet/problems.hpp"

namespace locus {

// The words of a problem. Its rows of dots run from A to B, from C to D and from E to F.

std::string statementOf(const Problem& problem, const Appearance& look);

/// The working, one step to a line, from what a ruler and a protractor give. The last line is the
/// answer.
std::vector<std::string> workingOf(const Problem& problem, const Appearance& look);

/// What the simulation gives for a problem: the angle, the mass, or the energy that is left.
struct NumericalAnswer {
  double value = 0;
  double tolerance = 0;  ///< Each way.
  std::string unit;
};

/// The tolerance allows for a ruler and a protractor.
NumericalAnswer answerOf(const Problem& problem, const Units& units);

/// The same problem with its velocities given as numbers, for a course system to mark.
struct BankQuestion {
  std::vector<std::string> statement;  ///< In paragraphs, as is the next.
  std::vector<std::string> working;
  NumericalAnswer answer;
};

BankQuestion bankQuestionOf(const Problem& problem, const Appearance& look);

}  // namespace locus
