#pragma once

#include "core/picture/metadata.hpp"
#include "core/picture/picture.hpp"
#include "core/picture/worksheet/problems.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

enum class Paper : std::uint8_t { A4, Letter };

constexpr auto choiceNames(Paper /*type*/) {
  return std::to_array<std::string_view>({"a4", "letter"});
}

struct WorksheetOptions {
  static constexpr Range counts{1, limits::problems};
  static constexpr Range seeds{0, 1e9};

  std::size_t count = 6;
  std::size_t seed = 1;
  Paper paper = Paper::A4;
  ProblemKinds kinds{ProblemKind::Angle, ProblemKind::UnknownMass, ProblemKind::WasItElastic};
};

/// Pages in black on white. One pixel of each picture is a point, which is 1/72 of an inch.
struct Document {
  std::vector<Picture> pages;
  Metadata metadata;
};

struct Worksheet {
  Document sheet;
  Document key;
};

/// The settings that a worksheet follows.
std::vector<Field> worksheetSettings();

Worksheet makeWorksheet(const Scene& scene, const WorksheetOptions& options);

}  // namespace locus
