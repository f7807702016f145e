#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace locus {

/// The whole of `text` as a number, whatever the locale. NaN and infinity are returned as such.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as the same number, whatever the locale.
std::string exact(double value);

/// `value` to a few significant digits, for messages and labels.
std::string rough(double value, int digits = 3);

/// `value` to a number of decimals, never as a negative zero.
std::string fixed(double value, int decimals);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// A user's text as part of a message: in quotes, shortened, and without control characters.
std::string inQuotes(std::string_view text);

/// `text` as one word of a POSIX shell command.
std::string shellWord(std::string_view text);

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> words);

}  // namespace locus
