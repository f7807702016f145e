#include "core/scene/settings/settings.hpp"

#include <algorithm>
#include <array>

#include "core/base/limits.hpp"
#include "core/base/suggestion.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {

std::string SettingSpec::flag() const {
  return "--" + std::string(name);
}

std::string SettingSpec::key() const {
  std::string text(name);
  std::ranges::replace(text, '-', '_');
  return text;
}

bool SettingSpec::isText() const {
  return std::visit([]<class T>(Setting<T> Settings::*) { return !std::is_arithmetic_v<T>; },
                    field);
}

const SettingSpec& specOf(const Field& field) {
  return *std::ranges::find(settingTable(), field, &SettingSpec::field);
}

const SettingSpec& specNamed(std::string_view name, const std::string& place) {
  std::string flag = lowerCase(name);
  std::ranges::replace(flag, '_', '-');
  std::vector<std::string_view> names;
  for (const SettingSpec& spec : settingTable()) {
    if (spec.name == flag) return spec;
    names.push_back(spec.name);
  }
  const std::optional<std::string_view> meant = suggestionFor(flag, names);
  throw Error((place.empty() ? "" : place + ": ") +
              tr("unknown key {key}; {advice}", inQuotes(name),
                 meant ? tr("did you mean '{key}'?", specNamed(*meant, place).key())
                       : tr("expected a scene key, such as mass")));
}

bool varies(const Settings& settings) {
  return variedSpec(*settings.vary, settings.vary.place).field != Field(&Settings::offset);
}

void unset(Settings& settings, const std::vector<Field>& fields) {
  copySettings(fields, defaultSettings(), settings);
}

void copySettings(const std::vector<Field>& fields, const Settings& from, Settings& to) {
  for (const Field& field : fields)
    std::visit([&](auto member) { to.*member = from.*member; }, field);
}

std::vector<Field> fieldsWhere(const std::function<bool(const SettingSpec&)>& test) {
  std::vector<Field> fields;
  for (const SettingSpec& spec : settingTable()) {
    if (test(spec)) fields.push_back(spec.field);
  }
  return fields;
}

bool isGiven(const Settings& settings, const Field& field) {
  return std::visit([&](auto member) { return (settings.*member).given; }, field);
}

Settings applicable(const Settings& settings) {
  const Settings all = withTableDefaults(settings);
  Settings kept = all;
  for (const SettingSpec& spec : settingTable()) {
    if (!spec.appliesIf(all)) unset(kept, {spec.field});
  }
  return kept;
}

const Settings& defaultSettings() {
  static const Settings defaults = [] {
    Settings settings;
    for (const SettingSpec& spec : settingTable()) {
      if (!spec.defaultText.empty()) assign(settings, spec, spec.defaultText, spec.flag());
      std::visit(
          [&](auto field) {
            (settings.*field).place = spec.flag();
            (settings.*field).given = false;
          },
          spec.field);
    }
    return settings;
  }();
  return defaults;
}

Settings overridden(Settings base, const Settings& over) {
  if (over.vary.given && &specNamed(*over.vary, "") != &specNamed(*base.vary, "")) {
    // The old range was for another number.
    unset(base, {&Settings::from, &Settings::to, &Settings::step});
  }
  if (over.cut.given) unset(base, {&Settings::offset});
  if (over.offset.given) unset(base, {&Settings::cut});
  if (over.friction.given) unset(base, {&Settings::frictionCurve});
  if (over.step.given) unset(base, {&Settings::count});
  if (over.count.given) unset(base, {&Settings::step});
  if ((over.from.given || over.to.given || over.step.given || over.count.given) &&
      !varies(over.vary.given ? over : base))
    unset(base, {&Settings::offset});
  for (const SettingSpec& spec : settingTable()) {
    if (isGiven(over, spec.field)) copySettings({spec.field}, over, base);
  }
  return withTableDefaults(std::move(base));
}

}  // namespace locus
