#include "core/base/language.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {

/// Predicted against measured separations, beside those of the same model without friction.
Picture fitFigure(const ShownRecordings& recordings, const Appearance& look) {
  std::vector<Measurement> shots(recordings.shots.begin(), recordings.shots.end());
  if (recordings.fit == nullptr) findArrivals(shots);
  const ModelFit fit = recordings.fit != nullptr ? *recordings.fit : fitModel(shots);
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room =
      openPage(canvas, look,
               tr("Each shot is predicted by a fit that left it out. A ring marks a warning."));
  writeHeading(
      canvas, room,
      fit.medianMiss
          ? tr("The model misses by a median of {median}, and the worst tenth by {worst} or more",
               degreesLabel(*fit.medianMiss, 1),
               degreesLabel(fit.worstTenthMiss.value_or(Angle{}), 1))
          : tr("It takes two scattered shots to test a model"));
  const auto value = [&](std::size_t i) {
    return fit.uncertainties.at(i) ? withError({fit.values.at(i), *fit.uncertainties.at(i)})
                                   : tr("not fixed");
  };
  topLine(canvas, room, {theme.accent},
          tr("restitution {value}", value(0)) + " · " + tr("friction {value}", value(1)) + " · " +
              tr("tangential restitution {value}", value(2)));
  legend(canvas, room,
         {{tr("fitted model"), theme.accent, Marker::Disc},
          {tr("without friction"), theme.muted, Marker::Diamond},
          {tr("perfect prediction"), theme.ink, {}, Dash::Dashed}});

  Path fitted;
  Path smooth;
  Path doubtful;
  Rect extent{{80, 80}, {90, 90}};
  for (const FittedShot& shot : fit.shots) {
    const std::optional<Separation>& measured = shots[shot.index].separation;
    if (!measured || !shot.predicted || !shot.withoutFriction) continue;
    extent.include(fitted.emplace_back(Vec2{measured->angle.degrees(), shot.predicted->degrees()}));
    extent.include(
        smooth.emplace_back(Vec2{measured->angle.degrees(), shot.withoutFriction->degrees()}));
    if (!shots[shot.index].warnings().empty()) doubtful.push_back(fitted.back());
  }
  constexpr double margin = 5;  // Degrees.
  extent = extent.grown(margin);
  Plot plot(canvas, room, {tr("measured separation"), extent.min.x, extent.max.x, Scale::Degrees},
            {tr("predicted separation"), extent.min.y, extent.max.y, Scale::Degrees});
  plot.line({theme.ink, 1.4, Dash::Dashed}, {{0, 0}, {180, 180}});
  plot.dots(theme.muted, Marker::Diamond, 4, smooth);
  plot.dots(theme.accent, Marker::Disc, 5, fitted);
  for (const Vec2 point : doubtful)
    canvas.ring({theme.ink, 1.3}, plot.toPixel(point), canvas.px(10));
  return canvas.finish();
}

}  // namespace locus
