#include "core/scene/scene.hpp"

#include "core/scene/settings/setting_text.hpp"

namespace locus {

bool differsOnlyInView(const Scene& one, const Scene& other) {
  return one.hasSameThings(other) &&
         std::ranges::all_of(settingTable(), [&](const SettingSpec& spec) {
           return spec.effect == Effect::View || spec.is(&Settings::offset) ||
                  givenText(one.settings, spec) == givenText(other.settings, spec);
         });
}

}  // namespace locus
