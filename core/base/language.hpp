#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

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
  ~InEnglish();
};

/// An English sentence or label with `Count` placeholders. Each is a {name}, which a translator may
/// move or repeat, or a plain {}. For a literal, the compiler checks their number.
template <std::size_t Count>
struct Sentence {
  consteval Sentence(const char* literal) : english(literal) {
    std::size_t found = 0;
    for (std::size_t at = english.find('{'); at != std::string_view::npos;
         at = english.find('{', at + 1)) {
      const std::string_view mark = english.substr(at, english.find('}', at) + 1 - at);
      if (mark == "{}" || english.find(mark) == at) ++found;
    }
    if (found != Count) throw "each placeholder needs one value";
  }
  Sentence(std::string_view marked) : english(marked) {}

  std::string_view english;
};

/// A whole sentence or label in the current language, or in English if that lacks it.
std::string tr(std::string_view english);

/// What the two templates below do with their values as text.
std::string filledIn(std::string_view english, const std::vector<std::string>& values);
std::string filledIn(std::string_view one, std::string_view many, std::size_t count,
                     std::vector<std::string> values);

/// `values` take the places of the English placeholders in their order. One that starts with a
/// number gets the language's decimal mark.
///
///     tr("The {ball} leaves at {angle}.", name, degreesLabel(angle, 1))
template <class First, class... Rest>
std::string tr(Sentence<1 + sizeof...(Rest)> sentence, const First& first, const Rest&... rest) {
  return filledIn(sentence.english, {fmt::to_string(first), fmt::to_string(rest)...});
}

/// The same in the language's plural form for `count`, which also takes the place of {count}.
template <class... Values>
std::string trPlural(std::string_view one, Sentence<1 + sizeof...(Values)> many, std::size_t count,
                     const Values&... values) {
  return filledIn(one, many.english, count, {fmt::to_string(values)...});
}

/// xgettext sees only the first literal of an argument, so each side of a condition needs this too.
/// It marks a text for translation where it is only stored. `tr` is called on it later.
constexpr std::string_view translatable(std::string_view english) {
  return english;
}

/// A number, with whatever follows it, in the current language's decimal mark. Other text is left
/// as it is.
std::string localNumber(std::string text);

}  // namespace locus
