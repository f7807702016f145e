#include "core/picture/worksheet/roster.hpp"

#include "core/base/unicode.hpp"
#include "core/picture/worksheet/wording.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/table.hpp"
#include "core/tracks/read/text_table.hpp"

namespace locus {
namespace {

/// The columns whose headings say that they hold a student's name, or a part of it.
std::vector<std::size_t> nameColumns(const Cells& headings) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const std::string cell = lowerCase(headings[i]);
    if (cell == "student" || (cell.ends_with("name") && !cell.starts_with("user")))
      columns.push_back(i);
  }
  return columns;
}

}  // namespace

std::vector<std::string> namesInRoster(std::string_view bytes, const std::string& file) {
  const std::string text = decodeText(bytes);
  const Separator separator = text.find('\t') != std::string::npos  ? Separator::Tab
                              : text.find(';') != std::string::npos ? Separator::Semicolon
                                                                    : Separator::Comma;
  std::vector<std::size_t> columns;
  std::vector<std::string> names;
  Cells cells;
  for (Line line{.rest = text}; line.next();) {
    split(line.text, separator, cells);
    if (names.empty() && columns.empty()) {
      columns = nameColumns(cells);
      if (!columns.empty()) continue;
    }
    std::string name;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].empty() && (columns.empty() || contains(columns, i)))
        name += (name.empty() ? "" : columns.empty() ? ", " : " ") + std::string(cells[i]);
    }
    if (!name.empty())
      names.push_back(lineOfText(name, limits::titleLetters,
                                 fmt::format("{}:{}", printable(file), line.number)));
  }
  if (names.empty()) failAt(printable(file), "there is no name in it; expected one on each line");
  return names;
}

Printout sheetsForClass(const Scene& scene, WorksheetOptions options,
                        const std::vector<std::string>& names, TextSink& key) {
  checkTotal(names.size(), options, "--roster");
  const Units units = worksheetLook(scene).units;
  TableWriter table(key, TableFormat::Csv,
                    {{"student"},
                     {"sheet"},
                     {"seed"},
                     {"problem"},
                     {"kind"},
                     {"answer"},
                     {"least"},
                     {"most"},
                     {"unit"}},
                    "");
  Printout all;
  for (std::size_t place = 0, seed = options.seed; const std::string& name : names) {
    options.student = name;
    options.seed = seedFor(seed, ++place);
    const Worksheet one = makeWorksheet(scene, options);
    append(all.pages, one.sheet.pages);
    for (std::size_t number = 0; const Problem& problem : one.problems) {
      const auto [value, tolerance, unit] = answerOf(problem, units);

      table.row({name, one.number, options.seed, ++number, std::string(nameOf(problem.kind)),
                 rounded(value, 4), rounded(value - tolerance, 4), rounded(value + tolerance, 4),
                 unit});
    }
  }
  table.finish();
  return all;
}

}  // namespace locus
