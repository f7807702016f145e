#pragma once

#include "core/physics/world/table.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// A table of one game, in metres and kilograms.
struct StandardTable {
  Vec2 bed;
  double ballRadius = 0;
  double ballMass = 0;
  double cloth = 0;
  double rollingResistance = 0;
  // Between the ends of the cushions. Each is 0 if there is no pocket.
  double cornerMouth = 0;
  double sideMouth = 0;
};

/// Nothing if the settings name no table.
std::optional<StandardTable> standardTableOf(const Settings& settings);

/// With the table's own values as the defaults of the settings that were not given.
Settings withTableDefaults(Settings settings);

/// Nothing for an empty text or "none".
std::optional<FrictionCurve> readFrictionCurve(std::string_view text, const std::string& place);

}  // namespace locus
