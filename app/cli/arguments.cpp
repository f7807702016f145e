#include "app/cli/arguments.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "app/cli/help.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

namespace po = boost::program_options;

/// Boost splits the words and no more: values stay text, for the settings table to judge, since its
/// own conversions accept NaN and wrap negative counts.
std::vector<po::option> split(const std::vector<FlagHelp>& flags,
                              const std::vector<std::string>& words) {
  po::options_description known;
  for (const FlagHelp& flag : flags) {
    std::string names(flag.name);
    if (flag.letter != 0) names += {',', flag.letter};
    if (flag.valueName.empty()) {
      known.add_options()(names.c_str(), "");
    } else {
      known.add_options()(names.c_str(), po::value<std::string>(), "");
    }
  }
  namespace style = po::command_line_style;
  return po::command_line_parser(words)
      .options(known)
      .style(style::default_style & ~style::allow_guessing)
      .run()
      .options;
}

[[noreturn]] void unknownFlag(const Command& command, const std::string& flag) {
  std::string_view typed = flag;
  typed.remove_prefix(std::min(typed.find_first_not_of('-'), typed.size()));
  typed = typed.substr(0, typed.find('='));
  std::vector<std::string_view> names;
  for (const FlagHelp& known : flagsOf(command)) names.push_back(known.name);

  std::vector<std::string_view> owners;
  for (const Command& other : allCommands()) {
    if (contains(flagsOf(other), typed, &FlagHelp::name)) owners.push_back(other.name);
  }
  if (!owners.empty() && !contains(names, typed)) {
    fail("--{} is a flag of {}, not of {}; see 'locus {} --help'", typed, alternatives(owners),
         command.name, command.name);
  }
  const std::optional<std::string_view> meant = suggestionFor(typed, names);
  if (meant)
    fail("unknown flag {flag}; did you mean --{meant}? See 'locus {command} --help'",
         inQuotes(flag), *meant, command.name);
  fail("unknown flag {flag}; see 'locus {command} --help'", inQuotes(flag), command.name);
}

/// A first word that is no command is a scene for `view`, unless it can only be a slip.
void checkNotMisspelt(const std::string& word) {
  std::error_code error;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      std::filesystem::exists(word, error)) {
    return;
  }
  std::vector<std::string_view> names;
  for (const BuiltInScene& scene : builtInScenes()) names.push_back(scene.name);
  if (contains(names, lowerCase(word))) return;
  for (const Command& command : allCommands()) names.push_back(command.name);
  const std::optional<std::string_view> meant = suggestionFor(word, names);
  if (meant)
    fail("{word} is no command, scene or file; did you mean '{meant}'? See 'locus --help'",
         inQuotes(word), *meant);
  fail("{word} is no command, scene or file; see 'locus --help'", inQuotes(word));
}

void take(Arguments& arguments, const Command& command, const po::option& given) {
  const std::string text = given.value.empty() ? "" : given.value.front();
  if (given.original_tokens.size() > 1 && text.starts_with("--")) {
    fail("--{} needs a value, but the flag {} follows it", given.string_key, inQuotes(text));
  }
  for (const Field& field : command.settings) {
    const SettingSpec& spec = specOf(field);
    if (spec.name != given.string_key) continue;
    const std::optional<std::string> earlier = givenText(arguments.settings, spec);
    assign(arguments.settings, spec,
           given.value.empty() ? "true"
           : earlier           ? *earlier + ";" + text
                               : text,
           spec.flag());
    return;
  }
  const auto option = std::ranges::find(command.options, given.string_key, &Option::name);
  arguments.options[option == command.options.end() ? helpOption.name : option->name] = text;
}

Arguments parse(const Command& command, const std::vector<std::string>& words) try {
  Arguments arguments;
  std::set<std::string> seen;
  for (const po::option& given : split(flagsOf(command), words)) {
    if (given.position_key >= 0) {
      arguments.operands.push_back(given.value.front());
    } else if (seen.insert(given.string_key).second ||
               std::ranges::any_of(settingTable(), [&](const SettingSpec& spec) {
                 return spec.repeats && spec.name == given.string_key;
               })) {
      take(arguments, command, given);
    } else {
      fail("--{} is given twice; give it once", given.string_key);
    }
  }
  if (arguments.operands.size() > command.mostOperands) {
    fail("unexpected word {}; the form is: locus {} {} [flags]",
         inQuotes(arguments.operands[command.mostOperands]), command.name, command.operands);
  }
  return arguments;
} catch (const po::unknown_option& error) {
  unknownFlag(command, error.get_option_name());
} catch (const po::error& error) {
  fail("{}; see 'locus {} --help'", printable(error.what()), command.name);
}

}  // namespace

Invocation parseCommandLine(std::vector<std::string> words) {
  const std::span<const Command> commands = allCommands();
  const Command* command = &commands.front();
  if (!words.empty()) {
    const auto named = std::ranges::find(commands, words.front(), &Command::name);
    if (named != commands.end()) {
      command = &*named;
      words.erase(words.begin());
    } else {
      checkNotMisspelt(words.front());
    }
  }
  return {command, parse(*command, words)};
}

}  // namespace locus
