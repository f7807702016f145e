#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace locus {

// What a student reads is translated through the PO files in core/languages. CSV, JSON, scene files
// and addresses are not.

/// Longer and accented English, which shows what is untranslated or clipped.
inline constexpr std::string_view pseudoLanguage = "pseudo";

struct Language {
  std::string_view code;  ///< Such as "de".
  std::string name;       ///< In that language.
};

/// English, and one for each PO file.
std::vector<Language> languages();

/// Refuses any text but a language's code.
void checkLanguage(std::string_view code, const std::string& place);

/// The code that best suits a browser's list of language tags, such as "pt-BR,en".
std::string_view languageFor(std::string_view tags);

std::string_view currentLanguage();
void setLanguage(std::string_view code);

/// While it exists, this thread writes English.
class InEnglish {
public:
  InEnglish();
  InEnglish(const InEnglish&) = delete;
  InEnglish& operator=(const InEnglish&) = delete;
  InEnglish(InEnglish&&) = delete;
  InEnglish& operator=(InEnglish&&) = delete;
  ~InEnglish();
};

/// What stands for {name} in a sentence. If it starts with a number, that gets the language's
/// decimal mark.
struct Argument {
  Argument(std::string_view called, std::string_view value) : name(called), text(value) {}
  Argument(std::string_view called, std::integral auto value)
      : name(called), text(std::to_string(value)) {}

  std::string_view name;
  std::string text;
};

/// A whole sentence or label in the current language, or in English if that lacks it. Its arguments
/// are put in afterwards:
///
///     tr("The {ball} leaves at {angle}.", {{"ball", name}, {"angle", degreesLabel(angle, 1)}})
std::string tr(std::string_view english, std::initializer_list<Argument> arguments = {});

/// The same for a text in which each argument takes the place of the next {}.
std::string trInOrder(std::string_view english, std::initializer_list<std::string> arguments);

/// xgettext sees only the first literal of an argument, so each side of a condition needs this too.
/// It marks a text for translation where it is only stored. `tr` is called on it later.
constexpr std::string_view translatable(std::string_view english) {
  return english;
}

/// A number, with whatever follows it, in the current language's decimal mark. Other text is left
/// as it is.
std::string localNumber(std::string text);

}  // namespace locus
