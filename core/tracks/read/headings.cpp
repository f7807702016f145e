#include "core/tracks/read/headings.hpp"

#include <algorithm>
#include <cctype>
#include <numbers>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/math/angle.hpp"

namespace locus {
namespace {

using Words = std::multiset<std::string>;

constexpr auto units =
    std::to_array<std::pair<std::string_view, double>>({{"s", 1},           {"sec", 1},
                                                        {"seconds", 1},     {"ms", 1e-3},
                                                        {"us", 1e-6},       {"µs", 1e-6},
                                                        {"μs", 1e-6},       {"ns", 1e-9},
                                                        {"msec", 1e-3},     {"milliseconds", 1e-3},
                                                        {"min", 60},        {"m", 1},
                                                        {"dm", 0.1},        {"cm", 0.01},
                                                        {"mm", 1e-3},       {"µm", 1e-6},
                                                        {"in", 0.0254},     {"ft", 0.3048},
                                                        {"rad", 1},         {"radians", 1},
                                                        {"deg", oneDegree}, {"degrees", oneDegree},
                                                        {"°", oneDegree},   {"px", 0}});

/// How words begin in other languages, with the English that stands for them here. A stem stops
/// before any accent, which may be missing or in another letter case.
constexpr auto stems =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"posi", "position"},
                                                                  {"位置", "position"},
                                                                  {"位移", "position"},
                                                                  {"distan", "distance"},
                                                                  {"abstand", "distance"},
                                                                  {"距离", "distance"},
                                                                  {"veloci", "velocity"},
                                                                  {"vitesse", "velocity"},
                                                                  {"geschw", "velocity"},
                                                                  {"速度", "velocity"},
                                                                  {"acel", "accel"},
                                                                  {"beschl", "accel"},
                                                                  {"时间", "time"},
                                                                  {"時間", "time"},
                                                                  {"fotograma", "frame"},
                                                                  {"quadro", "frame"},
                                                                  {"帧", "frame"},
                                                                  {"角度", "angle"},
                                                                  {"ângulo", "angle"}});

std::string inEnglish(std::string word) {
  // Chinese has no spaces, and names the quantity last.
  for (const auto& [stem, english] : stems) {
    if (word.starts_with(stem) || word.ends_with(stem)) return std::string(english);
  }
  return word;
}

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
    if (first != 0) words.insert(inEnglish({begin, end}));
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
  return std::ranges::any_of(std::array{"a", "p", "d", "f"}, [&](const char* word) {
    Words rest = pair.words;
    if (!rest.contains(word)) return false;
    rest.erase(rest.find(word));
    Words velocity = rest;
    velocity.insert("v");
    return std::ranges::any_of(all, [&](const Candidate& one) {
      return one.words == rest || (one.words == velocity && !rest.empty());
    });
  });
}

/// Whether a pair is in pixels, and another with the rest of its name is not.
bool isPixelCopy(const Candidate& pair, const std::vector<Candidate>& all) {
  const auto inPixels = [](const Candidate& one) {
    return hasAny(one.words, {"px", "pixel", "pixels"});
  };
  Words rest = pair.words;
  for (const char* word : {"px", "pixel", "pixels", "position", "pos"}) rest.erase(word);
  return inPixels(pair) && std::ranges::any_of(all, [&](const Candidate& one) {
           return !inPixels(one) && !isDerived(one, all) &&
                  std::includes(one.words.begin(), one.words.end(), rest.begin(), rest.end());
         });
}

}  // namespace

bool isUnit(const std::string& word) {
  return contains(units, word, &std::pair<std::string_view, double>::first);
}

Heading::Heading(const std::string& text) : written(text), name(lowerCase(text.substr(0, 100))) {
  for (const auto& [wide, narrow] : {std::pair{"\uFF08", "("}, std::pair{"\uFF09", ")"}}) {
    if (const std::size_t at = name.find(wide); at != std::string::npos)
      name.replace(at, std::string_view(wide).size(), narrow);
  }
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
  // Capstone puts it in the middle, as in "Time (s) Run #1".
  for (std::size_t at = name.find('('); unit.empty() && at != std::string::npos;
       at = name.find('(', at + 1)) {
    const std::size_t close = name.find(')', at);
    if (close == std::string::npos) break;
    const std::string inside = name.substr(at + 1, close - at - 1);
    if (!isUnit(inside) && inside.find('/') == std::string::npos) continue;
    unit = inside;
    name = std::string(trimmed(name.substr(0, at))) + name.substr(close + 1);
  }
}

bool Heading::isTime() const {
  const Words words = wordsOf(name);
  const bool lone = words.size() == 1 || (words.size() == 2 && words.begin()->size() == 1) ||
                    (!unit.empty() && words.size() == 2);
  return (lone && words.contains("t") && !hasAny(words, {"x", "y", "d", "delta"})) ||
         hasAny(words, {"time", "timestamp", "seconds", "zeit", "temps", "tiempo", "tempo", "tid",
                        "tijd", "clock"});
}

bool Heading::isFrame() const {
  return hasAny(wordsOf(name), {"frame", "frames"});
}

bool Heading::countsFrames() const {
  return isTime() ? name.ends_with("(f)") || name.ends_with("(frames)") : isFrame();
}

bool Heading::namesAPuck() const {
  return hasAny(wordsOf(name), {"id", "particle", "puck", "disk", "disc", "ball", "object", "obj",
                                "body", "marker", "track", "trackid", "name", "label", "glider",
                                "cart", "tag", "trajectory"});
}

std::string Heading::run() const {
  if (const std::size_t at = name.rfind("run #"); at != std::string::npos) return name.substr(at);
  return name.substr(0, name.find(':') + 1);
}

std::string Heading::markerName() const {
  std::string rest = name;
  const std::size_t at = rest.starts_with('x') && !rest.ends_with('x') ? 0 : rest.rfind('x');
  if (at != std::string::npos) rest.erase(at, 1);
  constexpr std::string_view joints = " _-.,:{}()";
  rest.erase(0, rest.find_first_not_of(joints));
  rest.erase(rest.find_last_not_of(joints) + 1);
  return rest;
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
        if (headings[x].unit == "px") candidates.back().words.insert("px");
      }
    }
  }
  std::vector<std::array<std::size_t, 2>> pairs;
  for (const Candidate& pair : candidates) {
    if (!isDerived(pair, candidates) && !isPixelCopy(pair, candidates))
      pairs.push_back(pair.columns);
  }
  return pairs;
}

std::vector<std::array<std::size_t, 2>> linePositions(std::span<const Heading> headings) {
  std::vector<std::array<std::size_t, 2>> positions;
  for (const char* axis : {"x", "position", "pos", "xa", "y", "distance"}) {
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < headings.size(); ++i) {
      // The letters of two gliders may be joined to the axis, as in xA and xB.
      const bool lettered = axis == std::string_view("xa") && headings[i].name == "xb";
      Words words = wordsOf(headings[i].name);
      if (headings[i].unit.find('/') != std::string::npos || headings[i].isTime()) continue;
      if (words.erase(axis) > 0 || lettered) candidates.push_back({{i, noColumn}, words});
    }
    for (const Candidate& one : candidates) {
      if (!isDerived(one, candidates)) positions.push_back(one.columns);
    }
    if (!positions.empty()) break;
  }
  return positions;
}

std::vector<std::size_t> angleColumns(std::span<const Heading> headings,
                                      std::span<const std::array<std::size_t, 2>> positions) {
  std::vector<Words> owners;
  for (const auto& [x, y] : positions) {
    owners.push_back(wordsOf(headings[x].name));
    owners.back().merge(wordsOf(headings[x].name.size() == 2 ? headings[x].markerName() : ""));
  }
  std::vector<std::size_t> angles(positions.size(), noColumn);
  for (std::size_t i = 0; i < headings.size(); ++i) {
    Words words = wordsOf(headings[i].name);
    std::size_t angleWords = 0;
    for (const char* word : {"ang", "angle", "theta", "θ", "phi", "φ", "rot", "rotation", "yaw",
                             "orientation", "winkel", "vinkel", "angulo", "ángulo", "hoek"}) {
      angleWords += words.erase(word);
    }
    if (angleWords == 0 || headings[i].unit.find('/') != std::string::npos) continue;
    // Where the names fit several positions, the angle follows its own.
    std::optional<std::size_t> owner;
    for (std::size_t k = 0; k < positions.size(); ++k) {
      const bool fits =
          std::includes(owners[k].begin(), owners[k].end(), words.begin(), words.end());
      if (fits && (!owner || positions[k][0] < i)) owner = k;
    }
    if (owner && angles[*owner] == noColumn) angles[*owner] = i;
  }
  return angles;
}

}  // namespace locus
