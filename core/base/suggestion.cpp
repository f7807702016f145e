#include "core/base/suggestion.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/base/ranges.hpp"
#include "core/base/text.hpp"

namespace locus {
namespace {

/// What people call things, and the name in locus. A word may stand here more than once, since the
/// name depends on where it is typed.
constexpr auto synonyms =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"angle", "offset"},
                                                                  {"cut", "offset"},
                                                                  {"impact-parameter", "offset"},
                                                                  {"elasticity", "restitution"},
                                                                  {"bounciness", "restitution"},
                                                                  {"bounce", "restitution"},
                                                                  {"cor", "restitution"},
                                                                  {"damping", "restitution"},
                                                                  {"velocity", "speed"},
                                                                  {"speed", "velocity"},
                                                                  {"weight", "mass"},
                                                                  {"mass1", "mass"},
                                                                  {"mass2", "target-mass"},
                                                                  {"m1", "mass"},
                                                                  {"m2", "target-mass"},
                                                                  {"radius2", "target-radius"},
                                                                  {"spring", "stiffness"},
                                                                  {"spring-constant", "stiffness"},
                                                                  {"k", "stiffness"},
                                                                  {"timestep", "dt"},
                                                                  {"time-step", "dt"},
                                                                  {"shots", "count"},
                                                                  {"number", "count"},
                                                                  {"n", "count"},
                                                                  {"method", "integrator"},
                                                                  {"law", "contact"},
                                                                  {"resolution", "size"},
                                                                  {"width", "size"},
                                                                  {"height", "size"},
                                                                  {"jobs", "threads"},
                                                                  {"file", "output"},
                                                                  {"static", "fixed"},
                                                                  {"walls", "box"},
                                                                  {"simulate", "run"},
                                                                  {"plot", "export"},
                                                                  {"render", "export"},
                                                                  {"check", "verify"},
                                                                  {"list", "scenes"}});

/// Shorter words are too easily near one another.
constexpr std::size_t shortestAbbreviation = 3;
constexpr std::size_t lettersPerSlip = 4;
constexpr std::size_t longestWord = 40;

/// The number of letters added, dropped, changed or swapped with a neighbour (Damerau, 1964).
std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector table(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      std::size_t& best = table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                       table[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

/// Flags have hyphens where scene keys have underscores.
std::string normalised(std::string_view word) {
  std::string text = lowerCase(word.substr(0, longestWord));
  std::ranges::replace(text, '_', '-');
  return text;
}

}  // namespace

std::optional<std::string_view> suggestionFor(std::string_view typed,
                                              std::span<const std::string_view> words) {
  const std::string given = normalised(typed);
  std::optional<std::string_view> best;
  std::size_t fewest = std::max<std::size_t>(given.size() / lettersPerSlip,
                                             given.size() >= shortestAbbreviation ? 1 : 0) +
                       1;
  for (const std::string_view word : words) {
    const std::string known = normalised(word);
    if (contains(synonyms, std::pair<std::string_view, std::string_view>{given, known}))
      return word;
    const bool abbreviated = given.size() >= shortestAbbreviation && known.starts_with(given);
    const std::size_t slips = std::min(editDistance(given, known), abbreviated ? 1 : longestWord);
    if (slips >= fewest) continue;
    fewest = slips;
    best = word;
  }
  return best;
}

}  // namespace locus
