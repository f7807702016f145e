#pragma once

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
  std::string escaped;
  for (const char letter : text) {
    switch (letter) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

}  // namespace locus
