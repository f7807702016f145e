#include "core/tracks/read/headings.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"

namespace locus {
namespace {

using Words = std::multiset<std::string>;

constexpr auto units = std::to_array<std::pair<std::string_view, double>>({{"s", 1},
                                                                           {"sec", 1},
                                                                           {"seconds", 1},
                                                                           {"ms", 1e-3},
                                                                           {"us", 1e-6},
                                                                           {"µs", 1e-6},
                                                                           {"min", 60},
                                                                           {"m", 1},
                                                                           {"dm", 0.1},
                                                                           {"cm", 0.01},
                                                                           {"mm", 1e-3},
                                                                           {"µm", 1e-6},
                                                                           {"in", 0.0254},
                                                                           {"ft", 0.3048},
                                                                           {"px", 0}});

/// Splits a name into runs of letters and runs of digits.
Words wordsOf(const std::string& name) {
  const auto kind = [](unsigned char c) {
    return std::isdigit(c) != 0 ? 2 : std::isalpha(c) != 0 || c > 127 ? 1 : 0;
  };
  Words words;
  for (auto begin = name.begin(); begin != name.end();) {
    const int first = kind(static_cast<unsigned char>(*begin));
    const auto end =
        std::find_if(begin, name.end(), [&](unsigned char c) { return kind(c) != first; });
    if (first != 0) words.emplace(begin, end);
    begin = end;
  }
  return words;
}

bool hasAny(const Words& words, std::initializer_list<const char*> wanted) {
  return std::ranges::any_of(wanted, [&](const char* word) { return words.contains(word); });
}

struct Candidate {
  std::array<std::size_t, 2> columns;
  Words words;  ///< The words of the name, without its x.
};

/// Whether a pair of columns holds a quantity derived from a position. The letters "a" and "p" may
/// name a puck, or the acceleration and momentum of another pair.
bool isDerived(const Candidate& pair, const std::vector<Candidate>& all) {
  if (hasAny(pair.words, {"v", "vel", "velocity", "speed", "acc", "accel", "acceleration",
                          "momentum", "force", "err", "error", "sigma", "std"})) {
    return true;
  }
  return std::ranges::any_of(std::array{"a", "p", "d", "f", "pixel"}, [&](const char* word) {
    Words rest = pair.words;
    if (!rest.contains(word)) return false;
    rest.erase(rest.find(word));
    return std::ranges::count(all, rest, &Candidate::words) > 0;
  });
}

}  // namespace

bool isUnit(const std::string& word) {
  return std::ranges::count(units, word, &std::pair<std::string_view, double>::first) > 0;
}

Heading::Heading(const std::string& text) : written(text), name(lowerCase(text.substr(0, 100))) {
  const auto cut = [&](std::size_t at, std::size_t end) {
    unit = trimmed(std::string_view(name).substr(at + 1, end - at - 1));
    name = trimmed(std::string_view(name).substr(0, at));
  };
  // A unit follows the name in "x (cm)" and "x [cm]", but not in "x (mass A)" or "x(1)".
  const std::size_t open = name.find_last_of("([");
  const std::size_t tail = name.find_last_of("/_ ,");
  if (open != std::string::npos && (name.ends_with(')') || name.ends_with(']'))) {
    const std::string inside(trimmed(name.substr(open + 1, name.size() - open - 2)));
    if (isUnit(inside) || inside.find('/') != std::string::npos) cut(open, name.size() - 1);
  } else if (tail != std::string::npos && tail > 0 && isUnit(name.substr(tail + 1))) {
    cut(tail, name.size());
  }
}

bool Heading::isTime() const {
  const Words words = wordsOf(name);
  const bool lone = words.size() == 1 || (words.size() == 2 && words.begin()->size() == 1) ||
                    (!unit.empty() && words.size() == 2);
  return (lone && words.contains("t") && !hasAny(words, {"x", "y", "d", "delta"})) ||
         hasAny(words, {"time", "timestamp", "seconds", "zeit", "temps", "tiempo", "tempo", "tid",
                        "tijd"});
}

bool Heading::isFrame() const {
  return hasAny(wordsOf(name), {"frame", "frames"});
}

std::optional<double> Heading::scale() const {
  const auto* const known =
      std::ranges::find(units, unit, &std::pair<std::string_view, double>::first);
  return known == units.end() || known->second == 0 ? std::nullopt : std::optional(known->second);
}

std::vector<std::array<std::size_t, 2>> positionPairs(std::span<const Heading> headings) {
  std::vector<Candidate> candidates;
  std::vector<bool> taken(headings.size());
  for (std::size_t x = 0; x < headings.size(); ++x) {
    const std::string& name = headings[x].name;
    if (headings[x].unit.find('/') != std::string::npos) continue;  // This column is a rate.
    for (std::size_t at = name.find('x'); at != std::string::npos && !taken[x];
         at = name.find('x', at + 1)) {
      const std::string partner = std::string(name).replace(at, 1, "y");
      for (std::size_t y = 0; y < headings.size() && !taken[x]; ++y) {
        if (taken[y] || headings[y].name != partner) continue;
        taken[x] = taken[y] = true;
        candidates.push_back({{x, y}, wordsOf(std::string(name).replace(at, 1, " "))});
      }
    }
  }
  std::vector<std::array<std::size_t, 2>> pairs;
  for (const Candidate& pair : candidates) {
    if (!isDerived(pair, candidates)) pairs.push_back(pair.columns);
  }
  return pairs;
}

}  // namespace locus
