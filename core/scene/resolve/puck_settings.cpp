#include "core/scene/resolve/puck_settings.hpp"

namespace locus {

Pucks makePucks(const Settings& settings) {
  Pucks pucks{*settings.mass, *settings.targetMass, std::nullopt};
  if (settings.radius.given || settings.targetRadius.given) {
    // One radius stands for both: the sweep's default of 30 means nothing in a file's units.
    pucks.reach = *(settings.radius.given ? settings.radius : settings.targetRadius) +
                  *(settings.targetRadius.given ? settings.targetRadius : settings.radius);
  }
  return pucks;
}

}  // namespace locus
