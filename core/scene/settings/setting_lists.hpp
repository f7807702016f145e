#pragma once

#include "core/scene/settings/settings.hpp"

namespace locus {

// The settings whose text is a list or a name. Each reader refuses any other form, naming `place`.

/// The settings that a sweep can run along, the offset first.
const std::vector<const SettingSpec*>& variableSpecs();
const SettingSpec& variedSpec(std::string_view text, const std::string& place);

Units readUnits(std::string_view text, const std::string& place);
BallNames readNames(std::string_view text, const std::string& place);

std::set<Part> readParts(std::string_view text, const std::string& place);
std::string writeParts(const std::set<Part>& parts);
bool hidesAnswer(const Settings& settings);

/// How one case of a comparison differs: each setting with its text, which is empty for the
/// default.
using Changes = std::vector<std::pair<const SettingSpec*, std::string>>;

/// Whether a setting can change a shot, and so be compared.
bool affectsShot(const SettingSpec& spec);
std::vector<Changes> readChanges(std::string_view text, const std::string& place);
std::string writeChanges(const std::vector<Changes>& cases);

/// The controls that are no settings, in the groups by which a teacher chooses them.
enum class ControlGroup : std::uint8_t {
  Answer,
  Guess,
  Pin,
  Playback,
  Protractor,
  Results,
  Scene,
  Edit,
  Save
};

constexpr auto choiceNames(ControlGroup /*type*/) {
  return std::to_array<std::string_view>(
      {"answer", "guess", "pin", "playback", "protractor", "results", "scene", "edit", "save"});
}

/// The controls that a teacher has chosen.
struct ControlList {
  std::set<const SettingSpec*> settings;
  std::set<ControlGroup> groups;
};

/// Nothing for an empty text, which leaves every control.
std::optional<ControlList> readControlList(std::string_view text, const std::string& place);

/// Whether the teacher's choice of controls, if there is one, lets a student change this.
bool allows(const Settings& settings, const Field& field);
bool allows(const Settings& settings, ControlGroup group);

}  // namespace locus
