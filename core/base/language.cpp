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
#include "core/base/text.hpp"

namespace locus {
namespace {

using Catalogue = std::map<std::string, std::string, std::less<>>;

/// A PO file's entries. They hold no escapes but \" and \\, and none is a plural.
Catalogue readCatalogue(std::string_view text) {
  Catalogue entries;
  std::string english;
  std::string* open = &english;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("#, fuzzy"))
      english = "?";  // A guess of gettext's is filed where no text will find it.
    if (line.starts_with("msgid ")) {
      open = &english;
    } else if (line.starts_with("msgstr ")) {
      open = &entries[std::exchange(english, {})];
    } else if (!line.starts_with('"')) {
      continue;
    }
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

std::string lookUp(const Catalogue& catalogue, std::string_view english) {
  const auto found = catalogue.find(english);
  return found == catalogue.end() || found->second.empty() || english.empty() ? std::string(english)
                                                                              : found->second;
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
        found.push_back({code, lookUp(readCatalogue(entry.substr(0, entry.find("\n\n"))), name)});
    }
    return found;
  }();
  return all;
}

void checkLanguage(std::string_view code, const std::string& place) {
  if (translations().contains(code)) return;
  std::vector<std::string_view> codes;
  for (const Language& language : languages()) codes.push_back(language.code);
  fail("{}: {} is not allowed; expected {}", place, inQuotes(code), alternatives(codes));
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

std::string tr(std::string_view english, std::initializer_list<Argument> arguments) {
  const std::string_view language = currentLanguage();
  const std::string pattern = language == "en" || english.empty() ? std::string(english)
                              : language == pseudoLanguage
                                  ? pseudoText(english)
                                  : lookUp(translations().at(language).catalogue(), english);
  std::string text;
  for (std::string_view rest = pattern; !rest.empty();) {
    const std::string_view name = rest.starts_with('{') ? rest.substr(1, rest.find('}') - 1) : "";
    const auto* argument = std::ranges::find(arguments, name, &Argument::name);
    const std::size_t taken =
        argument == arguments.end() ? std::min(rest.find('{', 1), rest.size()) : name.size() + 2;
    text += argument == arguments.end() ? std::string(rest.substr(0, taken))
                                        : localNumber(argument->text);
    rest.remove_prefix(taken);
  }
  return text;
}

std::string trInOrder(std::string_view english, std::initializer_list<std::string> arguments) {
  std::string text = tr(english);
  std::size_t at = 0;
  for (const std::string& argument : arguments) {
    at = text.find("{}", at);
    if (at == std::string::npos) break;
    const std::string local = localNumber(argument);
    text.replace(at, 2, local);
    at += local.size();
  }
  return text;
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
