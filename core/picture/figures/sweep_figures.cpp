#include "core/picture/figures/sweep_figures.hpp"

#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/shot/explanation.hpp"

namespace locus {

namespace {

/// In place of a figure that would show nothing but the answer.
Picture hiddenFigure(const SweepResults& results, const Appearance& look) {
  Canvas canvas(look);
  const Rect room = openSweepPage(canvas, look, results.setup());
  canvas.fittedText({canvas.theme().muted, TextStyle::large},
                    tr("Hidden until the answer is shown"), room.centre(), room.width(),
                    Align::Centre);
  return canvas.finish();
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
    entries.push_back(
        {tr("faint: {case}", other.label), theme.ink.faded(comparedOpacity), {}, Dash::Solid});
}

Picture framesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  if (results.setup().isRelativistic()) return shotFigure(results, cursor, look);
  Canvas canvas(look);
  const Rect room = openSweepPage(canvas, look, results.setup());
  const Vec2 shift =
      room.width() > room.height() ? Vec2{room.width() / 2, 0} : Vec2{0, room.height() / 2};
  Appearance half = look;
  half.size = {static_cast<int>(room.width() - shift.x), static_cast<int>(room.height() - shift.y)};
  half.note = half.question = "";
  half.hidden.insert(Part::Caption);
  half.framing.reset();
  half.handles = Handles::Hidden;
  for (const Frame frame : {Frame::Lab, Frame::CentreOfMass}) {
    half.frame = frame;
    half.title = frame == Frame::Lab ? translatable("In the lab")
                                     : translatable("Moving with the centre of mass");
    canvas.place(shotFigure(results, cursor, half),
                 room.min + (frame == Frame::Lab ? Vec2{} : shift));
  }
  return canvas.finish();
}

Picture drawFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Figure& figure = *look.figure;
  if (!look.shows(Part::Answer) && !figure.posesQuestion) return hiddenFigure(results, look);
  const auto draw = [&](const SweepResults& of, const Appearance& as) {
    of.useDetail(look.detail);
    return figure.ofSweep(of, cursor, as);
  };
  const Sweep& sweep = results.sweep();
  if (!sweep.variation) return draw(results, look);
  Appearance atValue = look;
  atValue.varied = valueLabel(*sweep.variation, cursor.value, look.units);
  if (figure.extent == Extent::All) return draw(results, atValue);
  if (!cursor.time) atValue.framing = look.framing.value_or(framingOf(sweep, look.frame));
  return draw(SweepResults(sweep.at(cursor.value)), atValue);
}

}  // namespace locus
