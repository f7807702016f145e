#pragma once

#include <array>
#include <string>
#include <string_view>

namespace locus {

/// What a picture says about itself. Both are plain UTF-8, which each writer escapes.
struct Metadata {
  std::string title;
  std::string settings;  ///< What it takes to make the picture again.
};

/// For the text or an attribute of an XML or HTML element.
inline std::string escapeMarkup(std::string_view text) {
  constexpr std::string_view special = "&<>\"";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string escaped;
  for (const char letter : text) {
    const std::size_t place = special.find(letter);
    escaped += place < entities.size() ? entities.at(place) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace locus
