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
  ProblemKinds kinds{ProblemKind::Angle, ProblemKind::UnknownMass, ProblemKind::WasItElastic};
};

struct Worksheet {
  Printout sheet;
  Printout key;
};

/// The settings that a worksheet follows.
std::vector<Field> worksheetSettings();

Worksheet makeWorksheet(const Scene& scene, const WorksheetOptions& options);

}  // namespace locus
