#include "core/tracks/read/cells.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/tracks/read/numerals.hpp"

namespace locus {
namespace {

constexpr std::string_view digits = "0123456789";

bool parts(char letter, Separator separator) {
  switch (separator) {
    case Separator::Tab:
      return letter == '\t';
    case Separator::Semicolon:
      return letter == ';';
    case Separator::Bar:
      return letter == '|';
    case Separator::Comma:
    case Separator::CommaAmongCommas:
      return letter == ',';
    case Separator::Blanks:
    case Separator::SingleSpace:
      break;
  }
  return letter == ' ' || letter == '\t';
}

std::string_view bare(std::string_view cell) {
  constexpr std::string_view noBreakSpace = "\u00A0";
  cell = trimmed(cell);
  if (cell.starts_with("=\"")) cell.remove_prefix(1);  // Spreadsheets mark text in this way.
  if (cell.size() >= 2 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0]) {
    cell = trimmed(cell.substr(1, cell.size() - 2));
  }
  while (cell.starts_with(noBreakSpace)) cell.remove_prefix(noBreakSpace.size());
  while (cell.ends_with(noBreakSpace)) cell.remove_suffix(noBreakSpace.size());
  return cell;
}

/// Whether two cells are the halves of one number such as -1,5E-1.
bool areHalves(std::string_view whole, std::string_view fraction) {
  const std::size_t exponent = fraction.find_first_not_of(digits);
  return !whole.empty() && whole.find_first_of("Ee,^") == std::string_view::npos &&
         digits.find(whole.back()) != std::string_view::npos &&
         exponent != std::string_view::npos && exponent > 0 &&
         (fraction[exponent] == 'E' || fraction[exponent] == 'e' ||
          asciiNumber(fraction.substr(exponent), ',').starts_with('E'));
}

/// Removes the marks that group thousands. Returns false if one stands anywhere else.
bool ungroup(std::string& text, char mark) {
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
    const std::size_t first = text.find_first_not_of("+-");
    const std::size_t end = std::min(text.find_first_not_of(digits, at + 1), text.size());
    if (end != at + 4 || at == first || text[first] == '0' ||
        text.find_first_not_of(digits, first) != at) {
      return false;
    }
    text.erase(at, 1);
  }
  return true;
}

}  // namespace

void split(std::string_view line, Separator separator, Cells& cells) {
  cells.clear();
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t at = 0; at <= line.size() && cells.size() <= limits::trackColumns; ++at) {
    if (at < line.size()) {
      if (line[at] >= '0' && line[at] <= '9') continue;  // Most letters are digits.
      if (line[at] == '"') quoted = !quoted;
      if (quoted || !parts(line[at], separator)) continue;
    }
    const std::string_view cell = bare(line.substr(start, at - start));
    if (separator == Separator::CommaAmongCommas && !cells.empty() &&
        areHalves(cells.back(), cell)) {
      cells.back() = line.substr(static_cast<std::size_t>(cells.back().begin() - line.begin()),
                                 static_cast<std::size_t>(cell.end() - cells.back().begin()));
    } else if (separator != Separator::Blanks || at > start) {
      cells.push_back(cell);
    }
    start = at + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

bool isMissing(std::string_view cell) {
  constexpr auto words =
      std::to_array<std::string_view>({"", "nan", "na", "n/a", "#n/a", "null", "none", "-", "--",
                                       "?", "\u2013", "\u2014", "\uFFFD"});
  return cell.size() <= 4 && contains(words, lowerCase(cell));
}

std::optional<double> numberIn(std::string_view cell, DecimalMark mark) {
  if (cell.empty()) return std::nullopt;
  std::optional<double> number = mark == DecimalMark::Point ? parseNumber(cell) : std::nullopt;
  if (!number && cell.size() < 400) {
    std::string text(cell);
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80 || byte == '^'; }))
      text = asciiNumber(cell, mark == DecimalMark::Point ? '.' : ',');
    if (!ungroup(text, mark == DecimalMark::Point ? ',' : '.') || !ungroup(text, ' '))
      return std::nullopt;
    std::ranges::replace(text, ',', '.');
    number = parseNumber(text);
  }
  return number && std::abs(*number) <= limits::largest ? number : std::nullopt;
}

std::optional<double> ungroupedNumberIn(std::string_view cell) {
  return numberIn(cell, cell.find(',') == cell.npos ? DecimalMark::Point : DecimalMark::Comma);
}

std::optional<double> timecodeIn(std::string_view cell) {
  const std::size_t colon = cell.find(':');
  if (colon == std::string_view::npos || cell.size() > 40) return std::nullopt;
  if (const std::size_t date = cell.find_last_of(" T", colon); date != std::string_view::npos)
    cell.remove_prefix(date + 1);
  if (cell.ends_with('Z')) cell.remove_suffix(1);
  const bool negative = cell.starts_with('-');
  std::string text(cell.substr(negative ? 1 : 0));
  if (text.find_first_not_of("0123456789:.,") != std::string::npos) return std::nullopt;
  if (std::ranges::count(text, ':') == 3) text[text.rfind(':')] = '.';
  double seconds = 0;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(':', start), text.size());
    const auto part = ungroupedNumberIn(std::string_view(text).substr(start, end - start));
    if (!part) return std::nullopt;
    seconds = 60 * seconds + *part;
    start = end + 1;
  }
  return negative ? -seconds : seconds;
}

}  // namespace locus
