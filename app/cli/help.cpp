#include "app/cli/help.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/base/choice.hpp"
#include "core/base/overloaded.hpp"

namespace locus {
namespace {

std::string valueNameOf(const SettingSpec& spec) {
  return std::visit(Overloaded{[](Setting<double> Settings::*) { return std::string("X"); },
                               [](Setting<std::size_t> Settings::*) { return std::string("N"); },
                               [](Setting<bool> Settings::*) { return std::string(); },
                               [](Setting<std::string> Settings::*) { return std::string("TEXT"); },
                               [](Setting<ImageSize> Settings::*) { return std::string("WxH"); },
                               []<Choice T>(Setting<T> Settings::*) {
                                 return fmt::format("{}", fmt::join(choiceNames(T{}), "|"));
                               }},
                    spec.field);
}

}  // namespace

std::vector<FlagHelp> flagsOf(const Command& command) {
  std::vector<FlagHelp> flags;
  const auto add = [&](const Option& option) {
    flags.push_back(
        {option.name, option.letter, std::string(option.valueName), std::string(option.help)});
  };
  for (const Option& option : command.options) add(option);
  for (const Field& field : command.settings) {
    const SettingSpec& spec = specOf(field);
    const auto own = std::ranges::find(command.ownSettings, field, &OwnSetting::field);
    const bool shared = own == command.ownSettings.end();
    const OwnSetting words = shared ? OwnSetting{field, spec.help, spec.defaultText} : *own;
    FlagHelp flag{.name = spec.name,
                  .valueName = words.choices.empty() ? valueNameOf(spec) : words.choices,
                  .help = std::string(words.help),
                  .shared = shared};
    if (!words.defaultText.empty() && !flag.valueName.empty()) {
      flag.help += fmt::format(" (default: {})", words.defaultText);
    }
    flags.push_back(flag);
  }
  add(helpOption);
  return flags;
}

std::string wrapped(std::string_view text, std::size_t indent) {
  const std::size_t room = 100 - indent;
  std::string lines;
  while (text.size() > room && text.rfind(' ', room) != std::string_view::npos) {
    const std::size_t cut = text.rfind(' ', room);
    lines += std::string(text.substr(0, cut)) + "\n" + std::string(indent, ' ');
    text.remove_prefix(cut + 1);
  }
  return lines + std::string(text) + "\n";
}

std::string overview() {
  std::string text = fmt::format("locus, {}\n\nUsage: locus [COMMAND] [flags]\n\n", tagline);
  for (const Command& command : allCommands()) {
    text += fmt::format("  {:<19}{}", fmt::format("{} {}", command.name, command.operands),
                        wrapped(command.summary, 21));
  }
  return text +
         "\nExamples:\n"
         "  locus                       the animated sweep\n"
         "  locus verify --mass 2       why these balls do not part at 90 degrees\n"
         "  locus export -o shot.png    a figure, with no display\n\n"
         "'locus COMMAND --help' lists a command's flags; 'locus --version' gives the version.\n"
         "Exit status: 0 done; 1 the rule was not confirmed; 2 bad input, or the job failed.\n";
}

std::string helpFor(const Command& command) {
  constexpr std::size_t column = 24;
  std::string text = fmt::format("Usage: locus {} {} [flags]\n\n{}\nFlags:\n", command.name,
                                 command.operands, wrapped(command.summary, 0));
  for (const FlagHelp& flag : flagsOf(command)) {
    std::string form = flag.letter == 0 ? "  " : fmt::format("  -{}, ", flag.letter);
    form += fmt::format("--{} {}", flag.name, flag.valueName);
    if (form.size() >= column) form += "\n" + std::string(column, ' ');
    text += fmt::format("{:<{}}{}", form, column, wrapped(flag.help, column));
  }
  text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += fmt::format("  {}\n      {}\n", example.line, example.purpose);
  }
  return text;
}

}  // namespace locus
