#include "core/scene/settings/setting_lists.hpp"

#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

/// Exactly `count` short labels, or none. `form` describes them in the refusal.
std::vector<std::string> labelsIn(std::string_view text, std::size_t count, std::string_view form,
                                  const std::string& place) {
  const std::vector<std::string_view> items = itemsOf(text);
  if (!items.empty() && (items.size() != count || contains(items, std::string_view())))
    failExpecting(place, inQuotes(text), form);
  return transformed(
      items, [&](std::string_view item) { return lineOfText(item, limits::nameLetters, place); });
}

std::optional<ControlList> controlsIn(const Settings& settings) {
  return readControlList(settings.controls.text(), settings.controls.place);
}

}  // namespace

bool affectsShot(const SettingSpec& spec) {
  if (spec.is(&Settings::duration, &Settings::dotInterval)) return false;
  return spec.topic == Topic::Shot || spec.topic == Topic::Physics || spec.topic == Topic::Table ||
         spec.is(&Settings::offset, &Settings::cut);
}

const std::vector<const SettingSpec*>& variableSpecs() {
  static const auto specs = [] {
    std::vector<const SettingSpec*> found;
    for (const SettingSpec& spec : settingTable()) {
      if (affectsShot(spec) && spec.topic != Topic::Table &&
          std::holds_alternative<Setting<double> Settings::*>(spec.field))
        found.push_back(&spec);
    }
    return found;
  }();
  return specs;
}

const SettingSpec& variedSpec(std::string_view text, const std::string& place) {
  std::string flag = lowerCase(text);
  std::ranges::replace(flag, '_', '-');
  std::vector<std::string_view> names;
  for (const SettingSpec* spec : variableSpecs()) {
    if (spec->name == flag) return *spec;
    names.push_back(spec->name);
  }
  failAt(place, "{} cannot be swept; expected {}", inQuotes(text), alternatives(names));
}

Units readUnits(std::string_view text, const std::string& place) {
  const std::vector<std::string> labels =
      labelsIn(text, 3, tr("LENGTH,MASS,TIME, as in m,kg,s"), place);
  return labels.empty() ? Units{} : Units{labels[0], labels[1], labels[2]};
}

BallNames readNames(std::string_view text, const std::string& place) {
  const std::vector<std::string> labels =
      labelsIn(text, 2, tr("two names, as in alpha,proton"), place);
  return labels.empty() ? BallNames{} : BallNames{labels[0], labels[1]};
}

std::set<Part> readParts(std::string_view text, const std::string& place) {
  std::set<Part> parts;
  for (const std::string_view item : itemsOf(text)) parts.insert(choiceNamed<Part>(item, place));
  return parts;
}

std::string writeParts(const std::set<Part>& parts) {
  std::string text;
  for (const Part part : parts) addItem(text, ",", std::string(nameOf(part)));
  return text;
}

bool hidesAnswer(const Settings& settings) {
  return readParts(settings.hide.text(), settings.hide.place).contains(Part::Answer);
}

std::vector<Changes> readChanges(std::string_view text, const std::string& place) {
  std::vector<Changes> cases;
  for (const std::string_view one : itemsOf(text, ';')) {
    if (cases.size() == limits::comparisons)
      failAt(place, "at most {} cases can be compared", limits::comparisons);
    Changes& changes = cases.emplace_back();
    for (const std::string_view item : one.empty() ? std::vector{one} : itemsOf(one)) {
      const std::size_t equals = item.find('=');
      if (equals == std::string_view::npos)
        failAt(place, "{} is not allowed; expected KEY=VALUE, as in mass=2", inQuotes(item));
      const SettingSpec& spec = specNamed(trimmed(item.substr(0, equals)), place);
      if (!affectsShot(spec))
        failAt(place,
               "{} does not change a shot; expected a key such as mass, restitution or offset",
               spec.key());
      const std::string_view value = trimmed(item.substr(equals + 1));
      Settings scratch;
      if (!value.empty()) assign(scratch, spec, value, place + " " + spec.key());
      changes.emplace_back(&spec, value);
    }
  }
  return cases;
}

std::string writeChanges(const std::vector<Changes>& cases) {
  std::string text;
  for (const Changes& changes : cases) {
    char separator = ';';
    for (const auto& [spec, value] : changes)
      text += std::exchange(separator, ',') + spec->key() + "=" + value;
  }
  return text.empty() ? text : text.substr(1);
}

std::optional<ControlList> readControlList(std::string_view text, const std::string& place) {
  const std::vector<std::string_view> items = itemsOf(text);
  if (items.empty()) return std::nullopt;
  ControlList list;
  for (const std::string_view item : items) {
    if (item == "none") continue;
    if (const auto group = choiceCalled<ControlGroup>(lowerCase(item))) {
      list.groups.insert(*group);
      continue;
    }
    try {
      const SettingSpec& spec = specNamed(item, place);
      if (spec.panel == Panel::None && !spec.is(&Settings::offset, &Settings::time))
        failAt(place, "{} has no control; expected a setting such as mass", inQuotes(item));
      list.settings.insert(&spec);
    } catch (const Error& error) {
      fail("{} (or none, {})", error.what(), alternatives(choiceNames(ControlGroup{})));
    }
  }
  return list;
}

bool allows(const Settings& settings, const Field& field) {
  const std::optional<ControlList> list = controlsIn(settings);
  if (!list || list->settings.contains(&specOf(field))) return true;
  if (field == Field(&Settings::guessStriker) || field == Field(&Settings::guessTarget))
    return list->groups.contains(ControlGroup::Guess);
  return field == Field(&Settings::time) && list->groups.contains(ControlGroup::Playback);
}

bool allows(const Settings& settings, ControlGroup group) {
  const std::optional<ControlList> list = controlsIn(settings);
  return !list || list->groups.contains(group);
}

}  // namespace locus
