#include "app/cli/command.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace locus {

std::vector<Field> settingsOn(std::initializer_list<Topic> topics) {
  std::vector<Field> fields;
  for (const SettingSpec& spec : settingTable()) {
    if (std::ranges::count(topics, spec.topic) > 0) fields.push_back(spec.field);
  }
  return fields;
}

std::vector<Field> without(std::vector<Field> settings, std::initializer_list<Field> unwanted) {
  for (const Field& field : unwanted) std::erase(settings, field);
  return settings;
}

std::span<const Command> allCommands() {
  static const std::vector commands{viewCommand(),     sweepCommand(),    verifyCommand(),
                                    convergeCommand(), exportCommand(),   runCommand(),
                                    scenesCommand(),   trackCommand(),    measureCommand(),
                                    fitCommand(),      worksheetCommand()};
  return commands;
}

std::string figureChoices(std::initializer_list<Subject> subjects) {
  return fmt::format("{}", fmt::join(namesOf(figuresOf(subjects)), "|"));
}

}  // namespace locus
