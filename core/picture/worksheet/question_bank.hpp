#pragma once

#include <string>
#include <vector>

#include "core/picture/worksheet/wording.hpp"
#include "core/picture/worksheet/worksheet.hpp"

namespace locus {

/// Problems for a course system, which draws one variant of each for a student, and marks it.
struct QuestionBank {
  std::string title;
  std::vector<std::vector<BankQuestion>> problems = {};
  std::vector<Picture> pictures = {};  ///< One for each variant, in order.
};

QuestionBank makeQuestionBank(const Scene& scene, const WorksheetOptions& options);

// In both, `pngs` holds the bank's pictures as PNG files.

/// Moodle XML, with a category for each problem.
std::string encodeForMoodle(const QuestionBank& bank, const std::vector<std::string>& pngs);

/// A zip file of QTI 1.2 as Canvas writes it, with a group for each problem.
std::string encodeForCanvas(const QuestionBank& bank, const std::vector<std::string>& pngs);

}  // namespace locus
