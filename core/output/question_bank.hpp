#pragma once

#include "core/picture/worksheet/wording.hpp"
#include "core/picture/worksheet/worksheet.hpp"

namespace locus {

/// Problems for a course system, which draws one variant of each for a student, and marks it.
struct QuestionBank {
  struct Variant : BankQuestion {
    std::string picture;  ///< A PNG file.
  };
  std::string title;
  std::vector<std::vector<Variant>> problems = {};
};

QuestionBank makeQuestionBank(const Scene& scene, const WorksheetOptions& options,
                              std::size_t variants);

/// Moodle XML, with a category for each problem.
std::string encodeForMoodle(const QuestionBank& bank);
/// A zip file of QTI 1.2 as Canvas writes it, with a group for each problem.
std::string encodeForCanvas(const QuestionBank& bank);

}  // namespace locus
