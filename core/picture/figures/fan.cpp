#include <array>

#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {

/// The loci of the whole sweep laid over each other.
Picture fanFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Sweep sweep = results.sweep().at(cursor.value);
  const Setup& setup = sweep.setup;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(canvas, room,
               setup.material.exertsTorque() || setup.cloth || setup.tableFriction > 0 ||
                       setup.isRelativistic() || setup.material.actsAtDistance() ||
                       results.sweep().variation
                   ? tr("The loci of the whole sweep")
                   : tr("Dots of equal time trace out circles"));
  const std::string current =
      shotLabel(cursor.offset, look) + ": " +
      inFrame(look.frame,
              separationLabel(look.frame, setup, ShotSimulator(setup).simulate(cursor.offset)));
  std::vector<LegendEntry> entries =
      ballEntries(theme, tr(look.names.striker), tr(look.names.target),
                  {{current, theme.ink, {}, Dash::Solid}});
  addComparisons(entries, sweep, theme);
  legend(canvas, room, entries);

  Loci all;
  for (const auto& [ofShot, moments] : results.loci()) all.add(look.frame, ofShot, moments);
  Rect bounds = Rect::empty();
  bounds.includeAll(all.striker);
  bounds.includeAll(all.target);
  SceneView view(canvas, room, bounds.grown(0.6 * setup.reach() + 0.01 * bounds.width()),
                 look.camera);

  if (look.grid) view.grid();
  if (!look.shows(Part::Dots)) all = {};
  // Equal balls share their circles, so the smaller marks go on top.
  view.locus({theme.target.faded(0.75), Marker::Diamond}, 1.5, all.target);
  view.locus({theme.striker.faded(0.85), Marker::Disc}, 1.3, all.striker);

  for (const Comparison& other : sweep.comparisons) {
    Loci faint;
    faint.add(
        look.frame, other.sweep.setup,
        Trajectory(other.sweep.setup, other.offset.value_or(cursor.offset)).at(sweep.dots.times()));
    for (const Path& path : {faint.striker, faint.target}) {
      view.line({theme.ink.faded(comparedOpacity), 2}, path);
      view.nameLocus(theme.ink, other.label, path);
    }
  }
  Loci one;
  one.add(look.frame, setup, Trajectory(setup, cursor.offset).at(results.sweep().dots.times()));
  view.line({theme.ink, 2}, one.striker);
  view.line({theme.ink, 2}, one.target);
  view.ball(theme.striker, one.striker.back(), setup.striker.radius, weightsOf(setup).x);
  view.ball(theme.target, one.target.back(), setup.target.radius, weightsOf(setup).y);
  if (look.shows(Part::Scale)) view.scaleBar(look.units, std::nullopt);
  if (look.showCentre) view.centreOfMass(one.centre.back());
  return canvas.finish();
}

}  // namespace locus
