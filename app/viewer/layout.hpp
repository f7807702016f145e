#pragma once

#include <cstddef>
#include <vector>

#include "core/math/rect.hpp"
#include "core/scene/settings/appearance.hpp"

namespace locus {

/// Where things go in the window, in points: pixels divided by `density`.
struct Layout {
  double density = 1;
  double textSize =
      1;  ///< What the figures must add to `density`, to reach the size of text that was asked for.
  Rect panel;      ///< Empty when the controls are hidden.
  Rect transport;  ///< Likewise.
  Rect main;
  std::vector<Rect> sides;
};

/// A window much larger than 1280x720 gets everything larger, not more empty room. A narrow one
/// gives up its side figures, and then its controls.
Layout layOut(ImageSize window, std::size_t sideFigures, bool withControls, double textSize = 1);

ImageSize sizeOf(const Rect& area);

}  // namespace locus
