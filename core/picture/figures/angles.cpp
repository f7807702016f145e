#include <array>
#include <cmath>

#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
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
  }
  axis.low -= 10;
  axis.high += 10;
  return axis;
}

void drawCurves(Plot& plot, Frame frame, const std::vector<Branch>& branches, std::size_t which,
                const Pen& pen) {
  for (const Branch& branch : branches) {
    Path curve;
    for (const PredictedShot& shot : branch) {
      curve.push_back({shot.offset, anglesOf(directionsIn(frame, shot.prediction)).at(which)});
    }
    plot.line(pen, curve);
  }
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
  if (soft) entries.push_back({"rigid balls", theme.muted, {}, Dash::Dashed});
  legend(canvas, room, entries);

  const EvenRange& offsets = results.sweep().offsets;
  const double low = lesser(offsets.from, cursor.offset);
  const double high = greater(offsets.to, cursor.offset);
  const double margin = (high - low) / 50;
  Plot plot(canvas, room, {"offset (dots are simulated shots)", low - margin, high + margin},
            angleAxis(look.frame, results.setup(), results.shots(), current));
  plot.markX({theme.ink.faded(0.6), 1.2}, cursor.offset);

  // Every few shots, counted from the middle, so that the theory shows between the dots.
  const std::vector<Shot>& shots = results.shots();
  const auto stride = static_cast<std::size_t>(
      std::ceil(static_cast<double>(shots.size()) * canvas.px(22) / plot.area().width()));
  const std::vector<Branch> rigid = soft ? results.rigidCurves() : std::vector<Branch>{};
  for (std::size_t which = 0; which < colors.size(); ++which) {
    const Color color = colors.at(which);
    drawCurves(plot, look.frame, rigid, which, {color.faded(0.7), 1.4, Dash::Dashed});
    drawCurves(plot, look.frame, results.theoryCurves(), which, {color.faded(0.8), 1.6});
    Path points;
    for (std::size_t i = shots.size() / 2 % stride; i < shots.size(); i += stride) {
      if (shots[i].separation()) points.push_back({shots[i].offset, seen(shots[i]).at(which)});
    }
    plot.dots(color, markers.at(which), 3.6, points);
    if (current.separation()) {
      const Vec2 point{current.offset, seen(current).at(which)};
      plot.dots(theme.ink, markers.at(which), 8, {point});
      plot.dots(color, markers.at(which), 6, {point});
    }
  }
  return canvas.finish();
}

}  // namespace locus
