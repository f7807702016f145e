#include "core/picture/figures/sweep_figures.hpp"

#include "core/lab/explanation.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_layout.hpp"

namespace locus {

namespace {

/// In place of a figure that would show nothing but the answer.
Picture hiddenFigure(const SweepResults& results, const Appearance& look) {
  Canvas canvas(look);
  const Rect room = openSweepPage(canvas, look, results.setup());
  canvas.fittedText({canvas.theme().muted, TextStyle::large}, "Hidden until the answer is shown",
                    room.centre(), room.width(), Align::Centre);
  return canvas.finish();
}

Picture figureOf(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  results.useDetail(look.detail);
  switch (look.figure) {
    case Figure::Shot:
      return shotFigure(results, cursor, look);
    case Figure::Fan:
      return fanFigure(results, cursor, look);
    case Figure::Fit:
    case Figure::Angles:
      return anglesFigure(results, cursor, look);
    case Figure::Velocities:
      return velocitiesFigure(results, cursor, look);
    case Figure::Bars:
      return barsFigure(results, cursor, look);
    case Figure::CloseUp:
      return closeUpFigure(results, cursor, look);
    case Figure::Force:
    case Figure::Energy:  // It is refused earlier, since the force figure shows a shot's energy.
      return forceFigure(results, cursor, look);
    case Figure::Convergence:
      break;
  }
  return convergenceFigure(results, look);
}

}  // namespace

Rect openSweepPage(Canvas& canvas, const Appearance& look, const Setup& setup) {
  Rect room = openPage(canvas, look, setupCaption(setup, look.units));
  if (const std::optional<std::string> warning = whyUnstable(setup))
    topLine(canvas, room, {canvas.theme().striker}, *warning);
  return room;
}

void addComparisons(std::vector<LegendEntry>& entries, const Sweep& sweep, const Theme& theme) {
  for (const Comparison& other : sweep.comparisons)
    entries.push_back({"faint: " + other.label, theme.ink.faded(comparedOpacity), {}, Dash::Solid});
}

Picture drawFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const auto is = [&](Figure figure) { return look.figure == figure; };
  if (!look.shows(Part::Answer) && !is(Figure::Shot) && !is(Figure::Bars))
    return hiddenFigure(results, look);
  const Sweep& sweep = results.sweep();
  if (!sweep.variation) return figureOf(results, cursor, look);
  Appearance atValue = look;
  atValue.varied = valueLabel(*sweep.variation, cursor.value, look.units);
  if (is(Figure::Angles) || is(Figure::Fan) || is(Figure::Convergence))
    return figureOf(results, cursor, atValue);
  if (!cursor.time) atValue.framing = look.framing.value_or(framingOf(sweep, look.frame));
  return figureOf(SweepResults(sweep.at(cursor.value)), cursor, atValue);
}

}  // namespace locus
