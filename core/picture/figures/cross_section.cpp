#include "core/shot/cross_section.hpp"

#include "core/base/ranges.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/scene/settings/settings.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

/// The flashes that Geiger and Marsden counted behind gold foil, against the angle in degrees
/// (Philosophical Magazine 25, 1913).
constexpr auto goldCounts = std::to_array<Vec2>({{15, 132000},
                                                 {22.5, 27300},
                                                 {30, 7800},
                                                 {37.5, 3300},
                                                 {45, 1435},
                                                 {60, 477},
                                                 {75, 211},
                                                 {105, 69.5},
                                                 {120, 51.9},
                                                 {135, 43},
                                                 {150, 33.1}});

/// Counts have no unit, so all are scaled by the one factor that fits them best to the part of
/// `curve` that they cover.
Path scaledCounts(const Path& curve) {
  double logarithms = 0;
  double fitted = 0;
  for (const auto [angle, count] : goldCounts) {
    for (std::size_t i = 1; i < curve.size(); ++i) {
      const double share = (angle - curve[i - 1].x) / (curve[i].x - curve[i - 1].x);
      if (share < 0 || share >= 1) continue;
      logarithms +=
          std::lerp(std::log(curve[i - 1].y), std::log(curve[i].y), share) - std::log(count);
      ++fitted;
    }
  }
  Path counts;
  for (const auto [angle, count] : goldCounts)
    counts.push_back({angle, count * std::exp(logarithms / fitted)});
  return fitted > 0 ? counts : Path{};
}

bool isAlphaOnGold(const Setup& setup, const Units& units) {
  return units.nuclear && powerOf(setup.material.law()) == 1 &&
         std::lround(setup.target.mass / setup.striker.mass) == 49;
}

}  // namespace

/// How many particles of an even beam go to each angle: the differential cross-section, in three
/// dimensions.
Picture crossSectionFigure(const SweepResults& results, const Cursor& /*cursor*/,
                           const Appearance& look) {
  const Sweep& sweep = results.sweep();
  const Setup& setup = sweep.setup;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(canvas, room, tr("How many particles go to each angle"));
  const Path simulated = simulatedCrossSections(sweep);
  if (simulated.empty()) {
    topLine(canvas, room, {theme.muted}, tr("This needs shots that scatter, by Newton's laws."));
    return canvas.finish();
  }
  const bool hasTheory = look.shows(Part::Theory);
  const Path theory = crossSections(sweep, hasTheory ? 80 : 0, [&](double offset) {
    return referenceSolution(setup, offset, Accuracy::ForCaptions)
        .value_or(theory::Prediction{})
        .relativeVelocity;
  });
  const double ofSpheres = square(setup.reach()) / 4;
  const Path spheres = hasTheory ? Path{{0, ofSpheres}, {180, ofSpheres}} : Path{};
  const Path counts = isAlphaOnGold(setup, look.units) ? scaledCounts(simulated) : Path{};
  std::vector<LegendEntry> entries{{tr("simulated shots"), theme.accent, Marker::Disc}};
  if (hasTheory)
    append(entries, {{tr("theory"), theme.accent, {}, Dash::Solid},
                     {tr("hard spheres"), theme.tool, {}, Dash::Dashed}});
  if (!counts.empty())
    entries.push_back(
        {tr("counts of Geiger and Marsden (1913), scaled"), theme.target, Marker::Diamond});
  addComparisons(entries, sweep, theme);
  legend(canvas, room, entries);

  std::vector<Path> compared = transformed(sweep.comparisons, [&](const Comparison& other) {
    return simulatedCrossSections(other.sweep);
  });
  Rect bounds = Rect::empty();
  for (const Path& path : {simulated, spheres, counts}) {
    bounds.includeAll(path);
  }
  for (const Path& path : compared) {
    bounds.includeAll(path);
  }
  const ShownUnit unit = look.units.shown(Dimension::Length, setup.reach());
  const auto inUnit = [&](Path path) {
    for (Vec2& point : path) point.y /= square(unit.size);
    return path;
  };
  Plot plot(canvas, room, {tr("deflection in the centre-of-mass frame"), 0, 180, Scale::Degrees},
            {ShownUnit{unit.name.empty() ? "" : unit.name + "²/sr"}.titled(tr("cross-section")),
             bounds.min.y / square(unit.size) / 4, bounds.max.y / square(unit.size) * 4,
             Scale::Logarithmic});
  plot.line({theme.tool, 2, Dash::Dashed}, inUnit(spheres));
  plot.line({theme.accent, 1.5}, inUnit(theory));
  for (std::size_t i = 0; i < compared.size(); ++i) {
    const Path dots = inUnit(compared[i]);
    plot.dots(theme.accent.faded(comparedOpacity), Marker::Disc, 3, dots);
    if (!dots.empty())
      canvas.labelBeside({theme.muted, TextStyle::small}, sweep.comparisons[i].label,
                         plot.toPixel(dots[dots.size() / 2]), {1, -1});
  }
  plot.dots(theme.accent, Marker::Disc, 4, inUnit(simulated));
  plot.dots(theme.target, Marker::Diamond, 6, inUnit(counts));
  return canvas.finish();
}

}  // namespace locus
