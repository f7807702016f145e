#include <array>
#include <cmath>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/shot/explanation.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

/// The striker's angle, the target's and the separation, in degrees.
using Angles = std::array<double, 3>;

/// For a shot that scattered.
Angles anglesOf(const Directions& seen) {
  const auto degrees = [](std::optional<Angle> angle) { return angle.value_or(Angle{}).degrees(); };
  return {degrees(seen.striker), degrees(seen.target), degrees(seen.separation)};
}

Axis angleAxis(Frame frame, const SweepResults& results, const SweptShot& current) {
  Axis axis{frame == Frame::Lab ? tr("angle") : tr("angle in the centre-of-mass frame"), -90, 90,
            Scale::Degrees};
  std::vector<SweptShot> shots = results.shots();
  shots.push_back(current);
  for (std::size_t i = 0; i < results.sweep().comparisons.size(); ++i)
    append(shots, results.compared(i).shots());
  for (const auto& [value, setup, shot] : shots) {
    if (!shot.separation()) continue;
    const auto [striker, target, separation] = anglesOf(directionsIn(frame, setup, shot));
    const double last =
        frame == Frame::Lab ? shot.onCloth.strikerAngle.value_or(Angle{}).degrees() : 0;
    axis.low = std::min({axis.low, striker, target, last});
    axis.high = std::max({axis.high, striker, target, separation, last});
  }
  axis.low -= 10;
  axis.high += 10;
  return axis;
}

/// A direction jumps where it passes 180 degrees, and no line should join the two sides.
void drawUnwrapped(Plot& plot, const Pen& pen, const Path& curve) {
  constexpr double jump = 90;
  Path part;
  for (const Vec2 point : curve) {
    if (!part.empty() && abs(point.y - part.back().y) > jump)
      plot.line(pen, std::exchange(part, {}));
    part.push_back(point);
  }
  plot.line(pen, part);
}

void drawCurves(Plot& plot, Frame frame, const std::vector<Branch>& branches, std::size_t which,
                const Pen& pen) {
  for (const Branch& branch : branches) {
    Path curve;
    for (const PredictedShot& shot : branch) {
      curve.push_back({shot.value, anglesOf(directionsIn(frame, shot.prediction)).at(which)});
    }
    drawUnwrapped(plot, pen, curve);
  }
}

/// Every few shots, counted from the middle, so that the theory shows between the dots.
std::vector<SweptShot> spacedShots(const Canvas& canvas, const Plot& plot,
                                   const std::vector<SweptShot>& shots) {
  const auto stride = static_cast<std::size_t>(
      std::ceil(static_cast<double>(shots.size()) * canvas.px(22) / plot.area().width()));
  std::vector<SweptShot> spaced;
  for (std::size_t i = shots.size() / 2 % stride; i < shots.size(); i += stride) {
    if (shots[i].shot.separation()) spaced.push_back(shots[i]);
  }
  return spaced;
}

/// A dot for each shot that has a value, and a larger one for the current shot.
void drawSeries(Canvas& canvas, Plot& plot, const SweepResults& results, const SweptShot& current,
                const BallStyle& style,
                const std::function<std::optional<double>(const SweptShot&)>& heightOf) {
  Path points;
  for (const SweptShot& one : spacedShots(canvas, plot, results.shots())) {
    if (const std::optional<double> height = heightOf(one)) points.push_back({one.value, *height});
  }
  plot.dots(style.color, style.marker, 3.6, points);
  if (const std::optional<double> height =
          current.shot.separation() ? heightOf(current) : std::nullopt) {
    plot.dots(canvas.theme().ink, style.marker, 8, {{current.value, *height}});
    plot.dots(style.color, style.marker, 6, {{current.value, *height}});
  }
}

/// The simulated shots of each comparison, joined by lines. One that was pinned at a single value
/// of a variation is a level line. Returns the pixels of each.
std::vector<Path> drawComparisons(Plot& plot, const SweepResults& results, Frame frame,
                                  std::size_t which, Color color) {
  const Sweep& sweep = results.sweep();
  const Pen pen{color.faded(comparedOpacity), 3};
  std::vector<Path> pixels(sweep.comparisons.size());
  for (std::size_t i = 0; i < sweep.comparisons.size(); ++i) {
    const SweepResults& other = results.compared(i);
    std::vector<SweptShot> shots = other.shots();
    if (sweep.variation && !other.sweep().variation) {
      shots.assign(2,
                   other.shotAt({sweep.comparisons[i].offset.value_or(sweep.variation->offset)}));
      shots[0].value = sweep.values().from;
      shots[1].value = sweep.values().to;
    }
    Path curve;
    for (const auto& [value, setup, shot] : shots) {
      if (shot.separation()) {
        curve.push_back({value, anglesOf(directionsIn(frame, setup, shot)).at(which)});
        pixels[i].push_back(plot.toPixel(curve.back()));
      } else {
        drawUnwrapped(plot, pen, std::exchange(curve, {}));
      }
    }
    drawUnwrapped(plot, pen, curve);
  }
  return pixels;
}

void drawGreatestDeflection(Canvas& canvas, Plot& plot, const Axis& across, Angle greatest) {
  const Color color = canvas.theme().tool;
  for (const double height : {greatest.degrees(), -greatest.degrees()})
    plot.line({color, 1.6, Dash::Dashed}, {{across.low, height}, {across.high, height}});
  canvas.labelBeside(
      {color, TextStyle::small}, tr("greatest deflection {angle}", degreesLabel(greatest, 2)),
      plot.toPixel({std::lerp(across.low, across.high, 0.25), -greatest.degrees()}), {0, 1});
}

void drawFinalDirections(Canvas& canvas, Plot& plot, const SweepResults& results,
                         const SweptShot& current) {
  const Color color = canvas.theme().tool;
  for (const Branch& branch : results.theoryCurves()) {
    Path curve;
    for (const auto& [offset, prediction] : branch) {
      if (prediction.onceRolling) curve.push_back({offset, (*prediction.onceRolling)[0].degrees()});
    }
    drawUnwrapped(plot, {color.faded(0.8), 1.6}, curve);
  }
  for (std::size_t i = 0; i < results.sweep().comparisons.size(); ++i) {
    Path curve;
    for (const SweptShot& one : results.compared(i).shots()) {
      if (const std::optional<Angle> last = one.shot.onCloth.strikerAngle)
        curve.push_back({one.value, last->degrees()});
    }
    drawUnwrapped(plot, {color.faded(comparedOpacity), 3}, curve);
    for (Vec2& point : curve) point = plot.toPixel(point);
    canvas.labelAlong(color, results.sweep().comparisons[i].label, curve, 0.3);
  }
  drawSeries(canvas, plot, results, current, {color}, [](const SweptShot& one) {
    const std::optional<Angle> last = one.shot.onCloth.strikerAngle;
    return last ? std::optional(last->degrees()) : std::nullopt;
  });
}

/// Throw is a few degrees at most for real balls, so it has an axis of its own.
void drawThrow(Canvas& canvas, const Rect& room, const Axis& offsets, const SweepResults& results,
               const SweptShot& current) {
  const std::vector<Branch>& rough = results.theoryCurves();
  const std::vector<Branch>& smooth = results.withoutFriction().theoryCurves();
  const auto valueOf = [](const SweptShot& one) {
    return throwOf(one.setup, one.shot).value_or(Angle{}).degrees();
  };
  double largest = abs(valueOf(current));
  std::vector<Path> curves(rough.size());
  for (std::size_t side = 0; side < std::min(rough.size(), smooth.size()); ++side) {
    for (std::size_t i = 0; i < std::min(rough[side].size(), smooth[side].size()); ++i) {
      curves[side].push_back(
          {rough[side][i].value,
           turn(smooth[side][i].prediction.target, rough[side][i].prediction.target).degrees()});
      largest = greater(largest, abs(curves[side].back().y));
    }
  }
  Plot plot(canvas, room, offsets,
            {tr("throw: how far friction turns the target"), -1.15 * largest, 1.15 * largest,
             Scale::Degrees});
  plot.markX({canvas.theme().ink.faded(0.6), 1.2}, current.value);
  for (const Path& curve : curves) plot.line({canvas.theme().target.faded(0.8), 1.6}, curve);
  drawSeries(canvas, plot, results, current, BallStyle::target(canvas.theme()), valueOf);
}

Axis axisOfSweep(const Sweep& sweep, double current, const Units& units) {
  const double low = lesser(sweep.values().from, current);
  const double high = greater(sweep.values().to, current);
  const double margin = (high - low) / 50;
  const Dimension dimension = sweep.variation ? sweep.variation->dimension : Dimension::Length;
  const ShownUnit unit = units.shown(dimension, high - low);
  const std::string name = sweep.variation ? tr(sweep.variation->label) : tr("offset");
  return {tr(unit.name.empty() ? translatable("{quantity} (dots are simulated shots)")
                               : translatable("{quantity} in {unit} (dots are simulated shots)"),
             name, unit.name),
          low - margin, high + margin, Scale::Linear, unit.size};
}

/// The dashed curves that the shots are compared with: smooth balls for rough ones, or else rigid
/// balls for soft.
std::vector<Branch> simplerTheory(const SweepResults& results) {
  const Material& material = results.shots().back().setup.material;
  if (material.hasFriction()) return results.withoutFriction().theoryCurves();
  return material.isSoft() ? results.rigidCurves() : std::vector<Branch>{};
}

}  // namespace

/// Both angles and the separation against the number that is swept.
Picture anglesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  const SweptShot current = results.shotAt(cursor);
  Rect room = openSweepPage(canvas, look, current.setup);
  writeHeading(canvas, room,
               tr("Angles at {shot}: {angle}", shotLabel(cursor.offset, look),
                  separationLabel(look.frame, current.setup, current.shot)));
  if (current.setup.material.isSticky()) {
    topLine(canvas, room, {theme.muted},
            tr("Balls that stick do not part, so there are no angles to plot"));
    return canvas.finish();
  }
  const std::array colors{theme.striker, theme.target, theme.accent};
  const std::array markers{Marker::Disc, Marker::Diamond, Marker::Disc};
  std::vector<LegendEntry> entries{{tr(look.names.striker), colors[0], markers[0]},
                                   {tr(look.names.target), colors[1], markers[1]},
                                   {tr("separation"), colors[2], markers[2]}};
  const bool withTheory = look.shows(Part::Theory);
  const std::vector<Branch> theory = withTheory ? results.theoryCurves() : std::vector<Branch>{};
  const std::vector<Branch> simpler = withTheory ? simplerTheory(results) : std::vector<Branch>{};
  const bool friction = results.shots().back().setup.material.hasFriction();
  const bool rolls = results.setup().cloth && look.frame == Frame::Lab;
  if (rolls) entries.insert(entries.begin() + 1, {tr("once rolling"), theme.tool, Marker::Disc});
  if (!theory.empty()) entries.push_back({tr("theory"), theme.muted, {}, Dash::Solid});
  if (!simpler.empty())
    entries.push_back(
        {friction ? tr("without friction") : tr("rigid balls"), theme.muted, {}, Dash::Dashed});
  addComparisons(entries, results.sweep(), theme);
  legend(canvas, room, entries);

  const Axis across = axisOfSweep(results.sweep(), current.value, look.units);
  const bool wide = room.width() > 1.5 * room.height() && room.width() > canvas.px(700);
  if (friction && (wide || room.height() > canvas.px(480)))
    drawThrow(canvas, splitOff(canvas, room, 0.37, wide), across, results, current);
  Plot plot(canvas, room, across, angleAxis(look.frame, results, current));
  plot.markX({theme.ink.faded(0.6), 1.2}, current.value);
  std::array<std::vector<Path>, 3> compared;
  for (std::size_t which = 0; which < colors.size(); ++which) {
    const Color color = colors.at(which);
    compared.at(which) = drawComparisons(plot, results, look.frame, which, color);
    drawCurves(plot, look.frame, simpler, which, {color.faded(0.7), 1.4, Dash::Dashed});
    drawCurves(plot, look.frame, theory, which, {color.faded(0.8), 1.6});
    drawSeries(canvas, plot, results, current, {color, markers.at(which)},
               [&](const SweptShot& one) {
                 return anglesOf(directionsIn(look.frame, one.setup, one.shot)).at(which);
               });
  }
  if (rolls) drawFinalDirections(canvas, plot, results, current);
  if (const std::optional<Angle> greatest = greatestDeflection(current.setup);
      greatest && withTheory && look.frame == Frame::Lab && !results.sweep().variation)
    drawGreatestDeflection(canvas, plot, across, *greatest);
  for (std::size_t which = 0; which < colors.size(); ++which) {
    const std::vector<Path>& curves = compared.at(which);
    // The labels are staggered, and keep off the middle, where the curves jump.
    for (std::size_t i = 0; i < curves.size(); ++i)
      canvas.labelAlong(
          colors.at(which), results.sweep().comparisons[i].label, curves[i],
          0.6 + 0.3 * static_cast<double>(i + 1) / static_cast<double>(curves.size() + 1));
  }
  return canvas.finish();
}

}  // namespace locus
