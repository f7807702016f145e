#include <array>
#include <cmath>

#include "core/lab/explanation.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {
namespace {

/// The striker's angle, the target's and the separation, in degrees.
using Angles = std::array<double, 3>;

/// For a shot that scattered.
Angles anglesOf(const Directions& seen) {
  const auto degrees = [](std::optional<Angle> angle) { return angle.value_or(Angle{}).degrees(); };
  return {degrees(seen.striker), degrees(seen.target), degrees(seen.separation)};
}

Axis angleAxis(Frame frame, const Setup& setup, std::vector<Shot> shots, const Shot& current) {
  Axis axis{"angle" + frameLabel(frame), -90, 90, Scale::Degrees};
  shots.push_back(current);
  for (const Shot& shot : shots) {
    if (shot.outcome != Outcome::Scattered) continue;
    for (const double angle : anglesOf(directionsIn(frame, setup, shot))) {
      axis.low = lesser(axis.low, angle);
      axis.high = greater(axis.high, angle);
    }
    const double last =
        frame == Frame::Lab ? shot.onCloth.strikerAngle.value_or(Angle{}).degrees() : 0;
    axis.low = lesser(axis.low, last);
    axis.high = greater(axis.high, last);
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
      curve.push_back({shot.offset, anglesOf(directionsIn(frame, shot.prediction)).at(which)});
    }
    drawUnwrapped(plot, pen, curve);
  }
}

/// Every few shots, counted from the middle, so that the theory shows between the dots.
std::vector<Shot> spacedShots(const Canvas& canvas, const Plot& plot,
                              const std::vector<Shot>& shots) {
  const auto stride = static_cast<std::size_t>(
      std::ceil(static_cast<double>(shots.size()) * canvas.px(22) / plot.area().width()));
  std::vector<Shot> spaced;
  for (std::size_t i = shots.size() / 2 % stride; i < shots.size(); i += stride) {
    if (shots[i].separation()) spaced.push_back(shots[i]);
  }
  return spaced;
}

/// A dot for each shot that has a value, and a larger one for the current shot.
void drawSeries(Canvas& canvas, Plot& plot, const SweepResults& results, const Shot& current,
                const BallStyle& style,
                const std::function<std::optional<double>(const Shot&)>& valueOf) {
  Path points;
  for (const Shot& shot : spacedShots(canvas, plot, results.shots())) {
    if (const std::optional<double> value = valueOf(shot)) points.push_back({shot.offset, *value});
  }
  plot.dots(style.color, style.marker, 3.6, points);
  if (const std::optional<double> value = current.separation() ? valueOf(current) : std::nullopt) {
    plot.dots(canvas.theme().ink, style.marker, 8, {{current.offset, *value}});
    plot.dots(style.color, style.marker, 6, {{current.offset, *value}});
  }
}

void drawFinalDirections(Canvas& canvas, Plot& plot, const SweepResults& results,
                         const Shot& current) {
  const Color color = canvas.theme().tool;
  for (const Branch& branch : results.theoryCurves()) {
    Path curve;
    for (const auto& [offset, prediction] : branch) {
      if (prediction.onceRolling) curve.push_back({offset, (*prediction.onceRolling)[0].degrees()});
    }
    drawUnwrapped(plot, {color.faded(0.8), 1.6}, curve);
  }
  drawSeries(canvas, plot, results, current, {color}, [](const Shot& shot) {
    return shot.onCloth.strikerAngle ? std::optional(shot.onCloth.strikerAngle->degrees())
                                     : std::nullopt;
  });
}

/// Throw is a few degrees at most for real balls, so it has an axis of its own.
void drawThrow(Canvas& canvas, const Rect& room, const Axis& offsets, const SweepResults& results,
               const Shot& current) {
  const std::vector<Branch>& rough = results.theoryCurves();
  const std::vector<Branch>& smooth = results.withoutFriction().theoryCurves();
  const auto valueOf = [&](const Shot& shot) {
    return throwOf(results.setup(), shot).value_or(Angle{}).degrees();
  };
  double largest = abs(valueOf(current));
  std::vector<Path> curves(rough.size());
  for (std::size_t side = 0; side < rough.size(); ++side) {
    for (std::size_t i = 0; i < std::min(rough[side].size(), smooth[side].size()); ++i) {
      curves[side].push_back(
          {rough[side][i].offset,
           turn(smooth[side][i].prediction.target, rough[side][i].prediction.target).degrees()});
      largest = greater(largest, abs(curves[side].back().y));
    }
  }
  Plot plot(canvas, room, offsets,
            {"throw: how far friction turns the target", -1.15 * largest, 1.15 * largest,
             Scale::Degrees});
  plot.markX({canvas.theme().ink.faded(0.6), 1.2}, current.offset);
  for (const Path& curve : curves) plot.line({canvas.theme().target.faded(0.8), 1.6}, curve);
  drawSeries(canvas, plot, results, current, BallStyle::target(canvas.theme()), valueOf);
}

}  // namespace

Picture anglesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(results.setup()));
  const Shot current = results.shot(cursor.offset);
  topLine(canvas, room, {theme.ink, TextStyle::large},
          "Angles at offset " + numberLabel(cursor.offset, 6) + ": " +
              separationLabel(look.frame, results.setup(), current));
  const auto seen = [&](const Shot& shot) {
    return anglesOf(directionsIn(look.frame, results.setup(), shot));
  };

  const bool soft = !results.setup().material.isRigid();
  const std::array colors{theme.striker, theme.target, theme.accent};
  const std::array markers{Marker::Disc, Marker::Diamond, Marker::Disc};
  std::vector<LegendEntry> entries{{"striker", colors[0], markers[0]},
                                   {"target", colors[1], markers[1]},
                                   {"separation", colors[2], markers[2]}};
  if (!results.theoryCurves().empty()) entries.push_back({"theory", theme.muted, {}, Dash::Solid});
  const bool friction = results.setup().material.hasFriction();
  const bool rolls = results.setup().cloth && look.frame == Frame::Lab;
  if (rolls) entries.insert(entries.begin() + 1, {"once rolling", theme.tool, Marker::Disc});
  if (soft || friction)
    entries.push_back(
        {friction ? "without friction" : "rigid balls", theme.muted, {}, Dash::Dashed});
  legend(canvas, room, entries);

  const EvenRange& offsets = results.sweep().offsets;
  const double low = lesser(offsets.from, cursor.offset);
  const double high = greater(offsets.to, cursor.offset);
  const double margin = (high - low) / 50;
  const Axis across{"offset (dots are simulated shots)", low - margin, high + margin};
  const bool wide = room.width() > 1.5 * room.height() && room.width() > canvas.px(700);
  if (friction && (wide || room.height() > canvas.px(480))) {
    const auto along = wide ? &Vec2::x : &Vec2::y;
    Rect part = room;
    room.max.*along -= 0.38 * room.size().*along;
    part.min.*along = room.max.*along + canvas.px(16);
    drawThrow(canvas, part, across, results, current);
  }
  Plot plot(canvas, room, across, angleAxis(look.frame, results.setup(), results.shots(), current));
  plot.markX({theme.ink.faded(0.6), 1.2}, cursor.offset);

  const std::vector<Branch> compared = friction ? results.withoutFriction().theoryCurves()
                                       : soft   ? results.rigidCurves()
                                                : std::vector<Branch>{};
  for (std::size_t which = 0; which < colors.size(); ++which) {
    const Color color = colors.at(which);
    drawCurves(plot, look.frame, compared, which, {color.faded(0.7), 1.4, Dash::Dashed});
    drawCurves(plot, look.frame, results.theoryCurves(), which, {color.faded(0.8), 1.6});
    drawSeries(canvas, plot, results, current, {color, markers.at(which)},
               [&](const Shot& shot) { return seen(shot).at(which); });
  }
  if (rolls) drawFinalDirections(canvas, plot, results, current);
  return canvas.finish();
}

}  // namespace locus
