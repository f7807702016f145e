#include "app/cli/command.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/base/ranges.hpp"

namespace locus {

std::vector<Field> settingsOn(std::initializer_list<Topic> topics) {
  return fieldsWhere([&](const SettingSpec& spec) { return contains(topics, spec.topic); });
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
