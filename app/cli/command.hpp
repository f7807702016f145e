#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/picture/picture_settings.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

enum class ExitStatus : std::uint8_t { Done = 0, NotConfirmed = 1, Refused = 2 };

/// A flag that is not a setting.
struct Option {
  std::string_view name;
  std::string_view valueName;  ///< Empty for a switch.
  std::string_view help;
  char letter = 0;

  [[nodiscard]] std::string flag() const { return "--" + std::string(name); }
};

inline constexpr Option helpOption{"help", "", "show this help", 'h'};
inline constexpr Option outputOption{"output", "FILE", "write here, whole or not at all", 'o'};
inline constexpr Option formatOption{"format", "table|csv|json",
                                     "default: what the extension of -o says, or table"};

inline constexpr Option collisionsOption{"collisions", "FILE",
                                         "also log every hit, as CSV or as .json"};
inline constexpr Option modelOption{"model", "SCENE",
                                    "also predict each shot with this scene's contact"};

struct Arguments {
  Settings settings = defaultSettings();
  std::vector<std::string> operands;
  std::map<std::string_view, std::string> options;

  [[nodiscard]] bool has(const Option& option) const { return options.contains(option.name); }
  [[nodiscard]] std::optional<std::string> value(const Option& option) const {
    return has(option) ? std::optional(options.at(option.name)) : std::nullopt;
  }
};

struct Example {
  std::string_view line;
  std::string_view purpose;
};

/// A setting as one command takes it, where the table's words would be untrue.
struct OwnSetting {
  Field field;
  std::string_view help;
  std::string_view defaultText = {};  ///< As it would be typed; empty if there is no fixed one.
  std::string choices = {};           ///< Parted by '|'; empty for all.
};

/// The names of the figures of these subjects, parted by '|'.
std::string figureChoices(std::initializer_list<Subject> subjects);

/// Everything about a command: its parser, help, manual page and completion all follow from this.
struct Command {
  std::string_view name;
  std::string_view operands;
  std::size_t mostOperands = 1;
  std::string_view summary;
  std::vector<Option> options;
  std::vector<Field> settings;
  std::vector<OwnSetting> ownSettings = {};
  std::vector<Example> examples;
  ExitStatus (*run)(const Arguments&) = nullptr;
};

std::vector<Field> settingsOn(std::initializer_list<Topic> topics);
std::vector<Field> without(std::vector<Field> settings, std::initializer_list<Field> unwanted);

std::span<const Command> allCommands();

Command viewCommand();
Command sweepCommand();
Command verifyCommand();
Command convergeCommand();
Command exportCommand();
Command runCommand();
Command scenesCommand();
Command trackCommand();
Command measureCommand();
Command fitCommand();
Command worksheetCommand();

}  // namespace locus
