#pragma once

#include "core/scene/settings/appearance.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// Refuses the figures and frames that only a sweep has.
void checkWorldPicture(const Settings& settings);

/// Measured shots have two figures. Several are shown as `angles` unless the settings say
/// otherwise.
Settings forMeasuredPicture(Settings settings, std::size_t shots);

Appearance makeAppearance(const Settings& settings);

}  // namespace locus
