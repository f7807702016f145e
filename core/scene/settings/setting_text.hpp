#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/scene/settings/settings.hpp"

/// Settings to and from the text that users type.
namespace locus {

/// The text of a value that is left to the program.
inline constexpr std::string_view automaticText = "auto";

/// Whether TOML and JSON hold this value of a setting as a string.
inline bool isQuoted(const SettingSpec& spec, std::string_view text) {
  return spec.isText() || text == automaticText;
}

/// One line of text, or a refusal that names `place`.
std::string lineOfText(std::string_view text, std::size_t mostLetters, const std::string& place);

/// Sets a value from its text, or refuses it, naming `place` and what is allowed.
void assign(Settings& settings, const SettingSpec& spec, std::string_view text,
            const std::string& place);

/// What a setting accepts, to follow "expected".
std::string allowedValues(const SettingSpec& spec);

/// The text that `assign` reads back as the same value; nothing if the setting was not given.
std::optional<std::string> givenText(const Settings& settings, const SettingSpec& spec);

/// The flags that give these settings, each after a space and quoted for a shell.
std::string asFlags(const Settings& settings);

std::string describe(Range range);
std::string describeWhole(Range range);

/// A number within `range`, or a refusal that names `place`.
double numberIn(Range range, std::string_view text, const std::string& place);
std::size_t wholeNumberIn(Range range, std::string_view text, const std::string& place);

/// The choice with this name in any letter case, or a refusal that names `place`.
template <Choice T>
T choiceNamed(std::string_view text, const std::string& place) {
  if (const std::optional<T> option = choiceCalled<T>(lowerCase(text))) return *option;
  failAt(place, "{} is not known; expected {}", inQuotes(text), alternatives(choiceNames(T{})));
}

}  // namespace locus
