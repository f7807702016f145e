#include "core/scene/settings/tables.hpp"

#include <boost/algorithm/string.hpp>

#include "core/base/language.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

// docs/table.md gives the sources.
std::optional<StandardTable> standardTableOf(const Settings& settings) {
  switch (settings.table.value.value_or(TableKind::None)) {
    case TableKind::Pool:
      return StandardTable{{2.54, 1.27}, 0.028575, 0.17, 0.2, 0.01, 0.118, 0.137};
    case TableKind::Snooker:
      return StandardTable{{3.569, 1.778}, 0.02625, 0.142, 0.2, 0.0125, 0.089, 0.105};
    case TableKind::Carom:
      return StandardTable{{2.84, 1.42}, 0.03075, 0.21, 0.2, 0.0043};
    case TableKind::None:
      break;
  }
  return std::nullopt;
}

Settings withTableDefaults(Settings settings) {
  const std::optional<StandardTable> table = standardTableOf(settings);
  const auto usually = [&]<class T>(Setting<T> Settings::* field,
                                    const std::type_identity_t<T>& value) {
    if (!(settings.*field).given)
      (settings.*field).value = table ? value : (defaultSettings().*field).value;
  };
  if (!settings.table.given) return settings;
  usually(&Settings::units, "m,kg,s");
  usually(&Settings::contact, Rigid{});
  usually(&Settings::restitution, 0.95);
  usually(&Settings::cloth, table.value_or(StandardTable{}).cloth);
  usually(&Settings::rollingResistance, table.value_or(StandardTable{}).rollingResistance);
  usually(&Settings::frictionCurve, settings.friction.given ? "none" : "0.009951,0.108,1.088");
  usually(&Settings::cushionRestitution, 0.85);
  usually(&Settings::cushionFriction, 0.2);
  usually(&Settings::cushionHeight, 0.27);
  return settings;
}

std::optional<FrictionCurve> readFrictionCurve(std::string_view text, const std::string& place) {
  std::string list = boost::trim_copy_if(std::string(text), boost::is_any_of("[] "));
  if (list.empty() || lowerCase(list) == "none") return std::nullopt;
  std::vector<std::string> items;
  boost::split(items, list, boost::is_any_of(",;"));
  if (items.size() != 3) failExpecting(place, inQuotes(text), "A,B,C");
  return FrictionCurve{numberIn(frictionRange, trimmed(items[0]), place),
                       numberIn(frictionRange, trimmed(items[1]), place),
                       numberIn({0, limits::largest}, trimmed(items[2]), place)};
}

}  // namespace locus
