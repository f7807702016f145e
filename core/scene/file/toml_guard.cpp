#include "core/scene/file/toml_guard.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace locus {
namespace {

/// The place just past the string that opens at `at`.
std::size_t skipString(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const bool multiline = text.substr(at).starts_with(triple);
  for (at += multiline ? 3 : 1; at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
      return at + 1;
    } else if (text.substr(at).starts_with(triple)) {
      return text.find_first_not_of(quote, at);
    }
  }
  return at;
}

}  // namespace

void guardToml(std::string_view text, const std::string& name) {
  std::size_t depth = 0;
  std::size_t dots = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      at = skipString(text, at);
      continue;
    }
    if (letter == '[' || letter == '{') ++depth;
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    const bool ends = letter == '=' || letter == ',' || letter == '\n';
    // A number has one dot, so only the later ones surely make tables.
    if (letter == '=' || letter == ',' || letter == '[' || (letter == '.' && dots > 0)) ++values;
    dots = ends ? 0 : dots + (letter == '.' ? 1 : 0);

    const bool deep = std::max(depth, dots) > limits::sceneNesting;
    if (deep || values > limits::sceneValues) {
      const std::string_view before = text.substr(0, at);
      const std::string place = fmt::format("{}:{}:{}", name, 1 + std::ranges::count(before, '\n'),
                                            at - before.rfind('\n'));
      if (deep) failAt(place, "this nests deeper than the limit of {most}", limits::sceneNesting);
      failAt(place, "this passes the limit of {most} values; use [[crowd]] for very many balls",
             limits::sceneValues);
    }
    at = letter == '#' ? text.find('\n', at) : at + 1;
  }
}

}  // namespace locus
