#include "core/picture/draw/plot.hpp"

#include <algorithm>
#include <array>

#include "core/math/round_number.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"

namespace locus {
namespace {

struct Tick {
  double value = 0;
  std::string label;
};

/// The same axis with ends that differ by more than rounding, and on whole decades if logarithmic.
Axis widened(Axis axis) {
  if (axis.scale == Scale::Logarithmic) {
    axis.low = std::pow(10, std::floor(std::log10(axis.low)));
    axis.high = greater(std::pow(10, std::ceil(std::log10(axis.high))), axis.low * 10);
  } else if (const double size = greater(abs(axis.low), abs(axis.high));
             axis.high - axis.low <= 1e-7 * size) {
    const double margin = size > 0 ? size / 10 : 1;
    axis.low -= margin;
    axis.high += margin;
  }
  return axis;
}

double fractionAlong(const Axis& axis, double value) {
  if (axis.scale != Scale::Logarithmic) return (value - axis.low) / (axis.high - axis.low);
  return std::log(value / axis.low) / std::log(axis.high / axis.low);
}

std::string powerOfTen(int exponent) {
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (exponent == 0) return "1";
  std::string text = exponent < 0 ? "10⁻" : "10";
  for (const char digit : std::to_string(std::abs(exponent))) {
    text += digits.at(static_cast<std::size_t>(digit - '0'));
  }
  return text;
}

/// Round values with at most `gaps` gaps between them, unless that would leave only one.
std::vector<Tick> ticksOf(Axis axis, double gaps) {
  gaps = std::clamp(gaps, 1.0, 12.0);
  std::vector<Tick> ticks;
  if (axis.scale == Scale::Logarithmic) {
    const auto low = static_cast<int>(std::lround(std::log10(axis.low)));
    const auto high = static_cast<int>(std::lround(std::log10(axis.high)));
    const auto stride = static_cast<int>(std::ceil((high - low) / gaps));
    for (int power = high; power >= low; power -= stride) {
      ticks.push_back({std::pow(10, power), powerOfTen(power)});
    }
    return ticks;
  }
  axis.low /= axis.unit;
  axis.high /= axis.unit;
  double step = roundUp((axis.high - axis.low) / gaps);
  if (axis.scale == Scale::Degrees && step > 10) {
    constexpr std::array partsOfATurn{15.0, 30.0, 45.0, 90.0};
    step = *std::ranges::find_if(partsOfATurn, [&](double part) {
      return part * gaps >= axis.high - axis.low || part == partsOfATurn.back();
    });
  }
  while (std::floor(axis.high / step) <= std::ceil(axis.low / step)) step = roundDown(step * 0.9);
  const auto last = std::llround(std::floor(axis.high / step + 1e-9));
  for (auto i = std::llround(std::ceil(axis.low / step - 1e-9)); i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    // Just enough digits to tell neighbours apart, so that 200000000 is written 2e8.
    const int digits = 2 + static_cast<int>(std::log10(greater(abs(value) / step, 1.0)));
    ticks.push_back({value * axis.unit,
                     numberLabel(value, digits + 1) + (axis.scale == Scale::Degrees ? "°" : "")});
  }
  return ticks;
}

double widestLabel(const Canvas& canvas, const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) {
    widest = greater(widest, canvas.widthOf(tick.label, TextStyle::small));
  }
  return widest;
}

}  // namespace

Plot::Plot(Canvas& canvas, Rect room, Axis x, Axis y)
    : canvas_(&canvas), x_(widened(std::move(x))), y_(widened(std::move(y))) {
  const Theme& theme = canvas.theme();
  const TextStyle style{theme.muted, TextStyle::small};
  const double line = canvas.lineHeight(style.size);
  const double gap = canvas.px(7);

  topLine(canvas, room, style, y_.title);
  area_ = {{room.min.x, room.min.y + line / 3}, {room.max.x - gap, room.max.y - 2 * line - gap}};
  area_.max.y = greater(area_.max.y, area_.min.y + 1);
  const std::vector<Tick> up = ticksOf(y_, area_.height() / (1.9 * line));
  area_.min.x = lesser(area_.min.x + widestLabel(canvas, up) + gap, area_.max.x - 1);
  const double pitch = widestLabel(canvas, ticksOf(x_, 10)) + canvas.px(26);

  for (const Tick& tick : up) {
    const double at = toPixel({x_.low, tick.value}).y;
    canvas.line({theme.grid, 1}, {{area_.min.x, at}, {area_.max.x, at}});
    canvas.text(style, tick.label, {area_.min.x - gap, at}, Align::Right);
  }
  for (const Tick& tick : ticksOf(x_, area_.width() / pitch)) {
    markX({theme.grid, 1}, tick.value);
    canvas.text(style, tick.label, {toPixel({tick.value, y_.low}).x, area_.max.y + gap + line / 2},
                Align::Centre);
  }
  canvas.line({theme.muted, 1.2}, {area_.min, {area_.min.x, area_.max.y}, area_.max});
  canvas.fittedText(style, x_.title, {area_.centre().x, room.max.y - line / 2}, area_.width(),
                    Align::Centre);
}

Vec2 Plot::toPixel(Vec2 value) const {
  return {area_.min.x + area_.width() * fractionAlong(x_, value.x),
          area_.max.y - area_.height() * fractionAlong(y_, value.y)};
}

void Plot::line(const Pen& pen, Path values) {
  for (Vec2& value : values) value = toPixel(value);
  canvas_->clip(area_.grown(canvas_->px(2)));
  canvas_->line(pen, values);
  canvas_->unclip();
}

void Plot::dots(Color color, Marker marker, double size, Path values) {
  for (Vec2& value : values) value = toPixel(value);
  std::erase_if(values, [&](Vec2 pixel) { return !area_.grown(1).contains(pixel); });
  canvas_->dots(color, marker, markerRadius(*canvas_, marker, size), std::move(values));
}

void Plot::errorBar(const Pen& pen, Vec2 value, double eachWay) {
  const Vec2 cap{canvas_->px(7), 0};
  const Vec2 top = area_.clamp(toPixel(value + Vec2{0, eachWay}));
  const Vec2 bottom = area_.clamp(toPixel(value - Vec2{0, eachWay}));
  canvas_->line(pen, {top - cap, top + cap, top, bottom, bottom - cap, bottom + cap});
}

void Plot::markX(const Pen& pen, double x) {
  const double at = toPixel({x, y_.low}).x;
  if (at < area_.min.x - 1 || at > area_.max.x + 1) return;
  canvas_->line(pen, {{at, area_.min.y}, {at, area_.max.y}});
}

}  // namespace locus
