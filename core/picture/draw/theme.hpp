#pragma once

#include <array>

#include "core/base/color.hpp"
#include "core/scene/settings/appearance.hpp"

namespace locus {

/// The red leans to orange and the green to blue, as in Okabe and Ito's palette, and they differ in
/// lightness too, so that colour-blind viewers can tell them apart.
struct Theme {
  Color background;
  Color ink;
  Color muted;  ///< Captions, axes and construction lines.
  Color grid;
  Color striker;
  Color target;
  Color accent;  ///< The separation, and whatever else is to be read first.
  Color tool;    ///< The centre of mass and the protractor.

  /// For balls or series that have no colour of their own.
  [[nodiscard]] constexpr Color series(std::size_t index) const {
    const std::array colors{striker, target, tool, accent, Color::hex(0xcc79a7), muted};
    return colors[index % colors.size()];
  }
};

constexpr Theme themeNamed(ThemeName name) {
  constexpr auto hex = Color::hex;
  if (name == ThemeName::Light) {
    return {hex(0xffffff), hex(0x1b1f27), hex(0x5d6675), hex(0xe2e5ea),
            hex(0xb92d0a), hex(0x00997a), hex(0x6b2fc2), hex(0x0067b0)};
  }
  return {hex(0x12161d), hex(0xeef1f5), hex(0x98a2b3), hex(0x29303c),
          hex(0xf4552f), hex(0x3fe0b5), hex(0xf5d45c), hex(0x62b4f5)};
}

}  // namespace locus
