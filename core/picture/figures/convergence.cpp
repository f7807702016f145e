#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {
namespace {

/// An error of exactly zero has no place on a logarithmic axis.
Path curveOf(const ConvergenceSeries& series) {
  Path curve;
  for (const ConvergencePoint& point : series.points) {
    if (point.error > Angle{}) curve.push_back({point.dt, point.error.degrees()});
  }
  return curve;
}

}  // namespace

/// Error against step for each integrator.
Picture convergenceFigure(const SweepResults& results, const Cursor& /*cursor*/,
                          const Appearance& look) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, results.setup());
  writeHeading(canvas, room, tr("Error against time step"));

  const std::vector<ConvergenceSeries>& all = results.convergence();
  const auto color = [&](std::size_t i) { return theme.series(i + 2); };  // Not the balls' colours.
  const auto marker = [](std::size_t i) { return i % 2 == 0 ? Marker::Disc : Marker::Diamond; };
  std::vector<LegendEntry> entries;
  Rect extent = Rect::empty();
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::string name = tr(nameOf(all[i].integrator));
    if (const std::optional<double> order = all[i].order)
      name += ", " + tr("order {value}", fixed(*order, 1));
    entries.push_back({name, color(i), marker(i), Dash::Solid});
    extent.includeAll(curveOf(all[i]));
  }
  if (extent == Rect::empty()) {
    topLine(canvas, room, {theme.muted},
            results.setup().material.isRigid() ? tr("A rigid hit is one impulse: it takes no steps")
            : results.setup().isTooSoft() ? tr("The spring is too soft for the steps to converge")
                                          : tr("No shot scatters, so there is no angle to check"));
    return canvas.finish();
  }
  entries.push_back({tr("step in use"), theme.ink, {}, Dash::Dashed});
  legend(canvas, room, entries);

  const double inUse = results.setup().step();
  Plot plot(
      canvas, room,
      {look.units.titled(tr("time step"), Dimension::Time), lesser(extent.min.x, inUse),
       greater(extent.max.x, inUse), Scale::Logarithmic},
      {tr("median error in direction, degrees"), extent.min.y, extent.max.y, Scale::Logarithmic});
  plot.markX({theme.ink, 1.2, Dash::Dashed}, inUse);
  for (std::size_t i = 0; i < all.size(); ++i) {
    plot.line({color(i), 2.2}, curveOf(all[i]));
    plot.dots(color(i), marker(i), 5, curveOf(all[i]));
  }
  return canvas.finish();
}

}  // namespace locus
