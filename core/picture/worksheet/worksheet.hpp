#pragma once

#include "core/picture/draw/printed_page.hpp"
#include "core/picture/worksheet/problems.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

struct WorksheetOptions {
  static constexpr Range counts{1, limits::problems};
  static constexpr Range seeds{0, 1e9};

  std::size_t count = 6;
  std::size_t seed = 1;
  std::size_t variants = 10;  ///< Of each problem in a question bank.
  ProblemKinds kinds{ProblemKind::Angle, ProblemKind::UnknownMass, ProblemKind::WasItElastic};
  std::string student = {};  ///< Whose name is on the sheet; empty for a line to write it on.
};

struct Worksheet {
  std::size_t number =
      0;  ///< Printed on both. Many seeds have the same, so it does not give the key away.
  std::vector<Problem> problems;
  Printout sheet;
  Printout key;
};

/// The settings that a worksheet follows.
std::vector<Field> worksheetSettings();

/// A seed of its own for each of many sheets or problems that come from one.
std::size_t seedFor(std::size_t seed, std::size_t place);

/// Refuses too many pages for a class, or questions for a bank. `place` names what sets `copies`.
void checkTotal(std::size_t copies, const WorksheetOptions& options, const std::string& place);

/// The look of a problem's words. Refuses a many-ball scene.
Appearance worksheetLook(const Scene& scene);

/// The velocities before and after the hit, for a question that gives them as numbers.
Picture pictureOf(const Problem& problem);

Worksheet makeWorksheet(const Scene& scene, const WorksheetOptions& options);

}  // namespace locus
