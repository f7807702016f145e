#include "core/scene/settings/setting_lists.hpp"

#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

/// Without spaces at their ends. An empty text has none.
std::vector<std::string_view> itemsOf(std::string_view text, char separator = ',') {
  std::vector<std::string_view> items;
  if (trimmed(text).empty()) return items;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    items.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  items.push_back(trimmed(text));
  return items;
}

/// Exactly `count` short labels, or none. `form` describes them in the refusal.
std::vector<std::string> labelsIn(std::string_view text, std::size_t count, std::string_view form,
                                  const std::string& place) {
  const std::vector<std::string_view> items = itemsOf(text);
  if (!items.empty() &&
      (items.size() != count || std::ranges::count(items, std::string_view()) > 0))
    fail("{}: {} is not allowed; expected {}", place, inQuotes(text), form);
  std::vector<std::string> labels;
  labels.reserve(items.size());
  for (const std::string_view item : items)
    labels.push_back(lineOfText(item, limits::nameLetters, place));
  return labels;
}

std::optional<ControlList> controlsIn(const Settings& settings) {
  return readControlList(settings.controls.value.value_or(""), settings.controls.place);
}

}  // namespace

bool affectsShot(const SettingSpec& spec) {
  if (spec.field == Field(&Settings::duration) || spec.field == Field(&Settings::dotInterval))
    return false;
  return spec.topic == Topic::Shot || spec.topic == Topic::Physics || spec.topic == Topic::Table ||
         spec.field == Field(&Settings::offset) || spec.field == Field(&Settings::cut);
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
  fail("{}: {} cannot be swept; expected {}", place, inQuotes(text), alternatives(names));
}

Units readUnits(std::string_view text, const std::string& place) {
  const std::vector<std::string> labels =
      labelsIn(text, 3, "LENGTH,MASS,TIME, as in m,kg,s", place);
  return labels.empty() ? Units{} : Units{labels[0], labels[1], labels[2]};
}

BallNames readNames(std::string_view text, const std::string& place) {
  const std::vector<std::string> labels = labelsIn(text, 2, "two names, as in alpha,proton", place);
  return labels.empty() ? BallNames{} : BallNames{labels[0], labels[1]};
}

std::set<Part> readParts(std::string_view text, const std::string& place) {
  std::set<Part> parts;
  for (const std::string_view item : itemsOf(text)) parts.insert(choiceNamed<Part>(item, place));
  return parts;
}

std::string writeParts(const std::set<Part>& parts) {
  std::string text;
  for (const Part part : parts) text += (text.empty() ? "" : ",") + std::string(nameOf(part));
  return text;
}

bool hidesAnswer(const Settings& settings) {
  return readParts(settings.hide.value.value_or(""), settings.hide.place).contains(Part::Answer);
}

std::vector<Changes> readChanges(std::string_view text, const std::string& place) {
  std::vector<Changes> cases;
  for (const std::string_view one : itemsOf(text, ';')) {
    if (cases.size() == limits::comparisons)
      fail("{}: at most {} cases can be compared", place, limits::comparisons);
    Changes& changes = cases.emplace_back();
    for (const std::string_view item : one.empty() ? std::vector{one} : itemsOf(one)) {
      const std::size_t equals = item.find('=');
      if (equals == std::string_view::npos)
        fail("{}: {} is not allowed; expected KEY=VALUE, as in mass=2", place, inQuotes(item));
      const SettingSpec& spec = specNamed(trimmed(item.substr(0, equals)), place);
      if (!affectsShot(spec))
        fail("{}: {} does not change a shot; expected a key such as mass, restitution or offset",
             place, spec.key());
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
      if (spec.control.panel == Panel::None && spec.field != Field(&Settings::offset) &&
          spec.field != Field(&Settings::time))
        fail("{}: {} has no control; expected a setting such as mass", place, inQuotes(item));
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
