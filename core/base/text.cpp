#include "core/base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <numeric>
#include <vector>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/core.h>

#include "core/base/language.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

constexpr std::size_t longestQuote = 60;

}  // namespace

std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return value;
#else
  // strtod also takes hexadecimal, leading blanks and a second sign, so those are refused first.
  if (text.empty() || text.find_first_of("xX \t\n\v\f\r") != std::string_view::npos ||
      text.starts_with('+'))
    return std::nullopt;
  const std::string terminated(text);
  char* stop = nullptr;
  errno = 0;
  const double value = std::strtod(terminated.c_str(), &stop);
  const bool outOfRange = errno == ERANGE && (value == 0 || std::isinf(value));
  return outOfRange || stop != terminated.c_str() + terminated.size() ? std::nullopt
                                                                      : std::optional(value);
#endif
}

std::string exact(double value) {
  return fmt::format("{}", value + 0.0);
}

double rounded(double value, int digits) {
  return parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0;
}

std::string rough(double value, int digits) {
  // Through a round trip, so that 12500 is not written 1.25e+04.
  std::string text = fmt::format("{:.{}g}", rounded(value, digits), std::max(digits, 6));
  if (const std::size_t e = text.find('e'); e != std::string::npos) {
    if (text[e + 2] == '0') text.erase(e + 2, 1);
    if (text[e + 1] == '+') text.erase(e + 1, 1);
  }
  return text;
}

std::string fixed(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string inQuotes(std::string_view text) {
  return "'" + printable(text.substr(0, longestQuote)) +
         (text.size() > longestQuote ? "...'" : "'");
}

std::string shellWord(std::string_view text) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_.,/=:%";
  if (!text.empty() && text.find_first_not_of(safe) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::vector<std::string_view> itemsOf(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= text.size() && !trimmed(text).empty();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    items.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return items;
}

void addItem(std::string& text, std::string_view separator, std::string_view more) {
  text.append(text.empty() ? "" : separator).append(more);
}

std::string base64(std::string_view bytes) {
  using namespace boost::archive::iterators;
  using Digits = base64_from_binary<transform_width<std::string_view::const_iterator, 6, 8>>;
  return std::string(Digits(bytes.begin()), Digits(bytes.end()))
      .append((3 - bytes.size() % 3) % 3, '=');
}

std::string alternatives(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && i + 1 == words.size()) return tr("{list} or {last}", list, words[i]);
    if (i > 0) list += ", ";
    list += words[i];
  }
  return list;
}

}  // namespace locus
