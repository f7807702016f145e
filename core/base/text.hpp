#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace locus {

/// The whole of `text` as a number, whatever the locale. NaN and infinity are returned as such.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as the same number, whatever the locale.
std::string exact(double value);

/// `value` to a few significant digits, for messages and labels.
std::string rough(double value, int digits = 3);

/// The same as a number, which then reads well in a saved file.
double rounded(double value, int digits);

/// `value` to a number of decimals, never as a negative zero.
std::string fixed(double value, int decimals);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// A user's text as part of a message: in quotes, shortened, and without control characters.
std::string inQuotes(std::string_view text);

/// `text` as one word of a POSIX shell command.
std::string shellWord(std::string_view text);

/// The parts between separators, without spaces at their ends. A blank text has none.
std::vector<std::string_view> itemsOf(std::string_view text, char separator = ',');

/// Adds `more`, after `separator` unless the text is still empty.
void addItem(std::string& text, std::string_view separator, std::string_view more);

std::string base64(std::string_view bytes);

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> words);

}  // namespace locus
