#include "core/base/language.hpp"

#include <algorithm>
#include <atomic>
#include <iomanip>
#include <map>
#include <mutex>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "core/base/assets.hpp"
#include "core/base/error.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"

namespace locus {
namespace {

/// By the English text: its translation, or one for each of the language's plural forms.
using Catalogue = std::map<std::string, std::vector<std::string>, std::less<>>;

/// A PO file's entries. They hold no escapes but \" and \\.
Catalogue readCatalogue(std::string_view text) {
  Catalogue entries;
  std::string english;
  std::string englishPlural;
  std::string* open = &english;
  bool isFuzzy = false;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    isFuzzy = !line.empty() && (isFuzzy || line.starts_with("#, fuzzy"));
    if (isFuzzy || line.empty() || line.starts_with('#')) continue;
    if (line.starts_with("msgid ")) open = &english.erase();
    if (line.starts_with("msgid_plural ")) open = &englishPlural.erase();
    if (line.starts_with("msgstr")) open = &entries[english].emplace_back();
    std::string part;
    std::istringstream(line.substr(line.find('"'))) >> std::quoted(part);
    *open += part;
  }
  return entries;
}

/// A language's PO file, which is read only once it is needed.
struct Translation {
  std::string_view file;
  std::once_flag isRead;
  Catalogue entries;

  const Catalogue& catalogue() {
    std::call_once(isRead, [this] { entries = readCatalogue(file); });
    return entries;
  }
};

/// By code. English and the pseudo-language have no entries.
std::map<std::string_view, Translation>& translations() {
  static auto all = [] {
    std::map<std::string_view, Translation> found;
    found.try_emplace("en");
    found.try_emplace(pseudoLanguage);
    for (const auto& [name, bytes] : allAssets()) {
      if (name.ends_with(".po")) found[name.substr(0, name.size() - 3)].file = bytes;
    }
    return found;
  }();
  return all;
}

/// Null for English.
std::atomic<const std::pair<const std::string_view, Translation>*> chosenLanguage = nullptr;
thread_local int englishScopes = 0;

/// Empty if there is no translation.
std::string lookUp(const Catalogue& catalogue, std::string_view english, std::size_t form = 0) {
  const auto found = catalogue.find(english);
  return found == catalogue.end() || form >= found->second.size() ? "" : found->second[form];
}

std::string pseudoText(std::string_view english) {
  std::string text = "[";
  bool inArgument = false;
  for (const char letter : english) {
    inArgument = letter == '{' || letter == '-' || (inArgument && letter != '}' && letter != ' ');
    text += inArgument || (letter != 'e' && letter != 'a') ? std::string(1, letter)
            : letter == 'e'                                ? "éé"
                                                           : "àà";
  }
  return text + "]";
}

/// `english` is the form of `key` that English has for `count`.
std::string translationOf(std::string_view key, std::string_view english,
                          std::optional<std::size_t> count = {}) {
  const std::string_view language = currentLanguage();
  if (language == "en" || english.empty()) return std::string(english);
  if (language == pseudoLanguage) return pseudoText(english);
  std::string text = lookUp(translations().at(language).catalogue(), key,
                            count ? pluralForm(language, *count) : 0);
  return text.empty() ? std::string(english) : text;
}

/// The placeholder that `text` starts with, or else all up to the next one.
std::string_view firstPartOf(std::string_view text) {
  return text.substr(0, text.starts_with('{') ? text.find('}', 1) + 1 : text.find('{'));
}

/// Each placeholder of `english` once, in order, with a {} for each plain one.
std::vector<std::string_view> placeholdersOf(std::string_view english) {
  std::vector<std::string_view> all;
  for (std::string_view part; !(part = firstPartOf(english)).empty();
       english.remove_prefix(part.size())) {
    if (part == "{}" || (part.starts_with('{') && !contains(all, part))) all.push_back(part);
  }
  return all;
}

std::string withValues(std::string_view pattern, std::vector<std::string_view> placeholders,
                       const std::vector<std::string>& values) {
  std::string text;
  for (std::string_view part; !(part = firstPartOf(pattern)).empty();
       pattern.remove_prefix(part.size())) {
    const std::size_t place = indexIn(placeholders, part);
    text += place < placeholders.size() ? localNumber(values.at(place)) : std::string(part);
    if (part == "{}" && place < placeholders.size()) placeholders[place] = {};
  }
  return text;
}

}  // namespace

std::vector<Language> languages() {
  static const auto all = [] {
    // TRANSLATORS: The name of your own language, in that language.
    const std::string_view name = translatable("English");
    std::vector<Language> found;
    for (const auto& [code, translation] : translations()) {
      // Only that entry is read.
      std::string_view entry = translation.file;
      entry.remove_prefix(std::min(entry.find(fmt::format("msgid \"{}\"", name)), entry.size()));
      if (code != pseudoLanguage)
        found.push_back(
            {code, code == "en"
                       ? std::string(name)
                       : lookUp(readCatalogue(entry.substr(0, entry.find("\n\n"))), name)});
    }
    return found;
  }();
  return all;
}

void checkLanguage(std::string_view code, const std::string& place) {
  if (translations().contains(code)) return;
  std::vector<std::string_view> codes;
  for (const Language& language : languages()) codes.push_back(language.code);
  failExpecting(place, inQuotes(code), alternatives(codes));
}

std::string_view languageFor(std::string_view tags) {
  std::istringstream list(boost::replace_all_copy(lowerCase(tags), "-", "_"));
  for (std::string tag; std::getline(list, tag, ',');) {
    // These are written in Traditional Chinese, for which zh does not serve.
    for (const char* traditional : {"zh_hant", "zh_tw", "zh_hk", "zh_mo"}) {
      if (tag.starts_with(traditional)) tag = "zh_tw";
    }
    // The tag loses one part after another from its end, as in RFC 4647.
    for (std::size_t end = tag.size(); end != std::string::npos && end > 0;
         end = tag == "zh_tw" ? 0 : tag.rfind('_', end - 1)) {
      for (const auto& [code, translation] : translations()) {
        if (lowerCase(code) == tag.substr(0, end)) return code;
      }
    }
  }
  return "en";
}

std::string_view currentLanguage() {
  const auto* chosen = chosenLanguage.load();
  return chosen == nullptr || englishScopes > 0 ? "en" : chosen->first;
}

void setLanguage(std::string_view code) {
  chosenLanguage =
      code == "en" || !translations().contains(code) ? nullptr : &*translations().find(code);
}

InEnglish::InEnglish() {
  ++englishScopes;
}

InEnglish::~InEnglish() {
  --englishScopes;
}

std::string tr(std::string_view english) {
  return translationOf(english, english);
}

std::string filledIn(std::string_view english, const std::vector<std::string>& values) {
  return withValues(tr(english), placeholdersOf(english), values);
}

std::string filledIn(std::string_view one, std::string_view many, std::size_t count,
                     std::vector<std::string> values) {
  const std::vector<std::string_view> placeholders = placeholdersOf(many);
  values.insert(
      values.begin() + (std::ranges::find(placeholders, "{count}") - placeholders.begin()),
      std::to_string(count));
  return withValues(translationOf(one, count == 1 ? one : many, count), placeholders, values);
}

std::string localNumber(std::string text) {
  // TRANSLATORS: The decimal mark, as it stands in this number.
  const bool hasComma = currentLanguage() != "en" && tr("0.5").find(',') != std::string::npos;
  const std::size_t point = text.find('.');
  // A file such as 1.2.csv has more after its number than a unit or an error does.
  const std::size_t end = std::min(text.find_first_of(" °%", point), text.size());
  const std::size_t start = text.find_first_not_of("+-−±");
  if (!hasComma || point == std::string::npos ||
      !parseNumber(std::string_view(text).substr(start, end - start)))
    return text;
  text[point] = ',';
  const std::size_t error = text.find("± ", end);
  return error == std::string::npos
             ? text
             : text.substr(0, error + 3) + localNumber(text.substr(error + 3));
}

}  // namespace locus
