#pragma once

#include <cstdint>
#include <string>

#include "core/picture/draw/canvas.hpp"

namespace locus {

enum class Scale : std::uint8_t { Linear, Degrees, Logarithmic };

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  Scale scale = Scale::Linear;
  double unit = 1;  ///< What a tick's label counts in. A logarithmic axis ignores it.
};

/// For a quantity, in the unit that suits it.
inline Axis axisOf(const std::string& name, const ShownUnit& unit, double low, double high) {
  return {unit.titled(name), low, high, Scale::Linear, unit.size};
}

/// Labelled axes with round ticks, and the way from values to pixels.
class Plot {
public:
  Plot(Canvas& canvas, Rect room, Axis x, Axis y);

  [[nodiscard]] const Rect& area() const { return area_; }
  [[nodiscard]] Vec2 toPixel(Vec2 value) const;

  void line(const Pen& pen, Path values);
  void dots(Color color, Marker marker, double size, Path values);
  void errorBar(const Pen& pen, Vec2 value, double eachWay);
  /// An upright line across the whole plot.
  void markX(const Pen& pen, double x);

private:
  Canvas* canvas_;
  Axis x_;
  Axis y_;
  Rect area_;
};

}  // namespace locus
