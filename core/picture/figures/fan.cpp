#include <array>

#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {

Picture fanFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(setup));
  topLine(canvas, room, {theme.ink, TextStyle::large},
          setup.material.hasFriction() || setup.cloth ? "The loci of the whole sweep"
                                                      : "Dots of equal time trace out circles");
  const std::string current = "offset " + numberLabel(cursor.offset, 6) + ": " +
                              separationLabel(look.frame, setup, results.shot(cursor.offset)) +
                              frameLabel(look.frame);
  legend(canvas, room,
         std::array<LegendEntry, 3>{{{"striker", theme.striker, Marker::Disc},
                                     {"target", theme.target, Marker::Diamond},
                                     {current, theme.ink, {}, Dash::Solid}}});

  Loci all;
  for (const std::vector<Snapshot>& shot : results.loci()) all.add(look.frame, setup, shot);
  Rect bounds = Rect::empty();
  for (const Vec2 dot : all.striker) bounds.include(dot);
  for (const Vec2 dot : all.target) bounds.include(dot);
  SceneView view(canvas, room, bounds.grown(0.6 * setup.reach() + 0.01 * bounds.width()),
                 look.camera);

  // Equal balls share their circles, so the smaller marks go on top.
  view.locus({theme.target.faded(0.75), Marker::Diamond}, 1.5, all.target);
  view.locus({theme.striker.faded(0.85), Marker::Disc}, 1.3, all.striker);

  Loci one;
  one.add(look.frame, setup, Trajectory(setup, cursor.offset).at(results.sweep().dots.times()));
  view.line({theme.ink, 2}, one.striker);
  view.line({theme.ink, 2}, one.target);
  view.ball(theme.striker, one.striker.back(), setup.striker.radius);
  view.ball(theme.target, one.target.back(), setup.target.radius);
  if (look.showCentre) view.centreOfMass(one.centre.back());
  return canvas.finish();
}

}  // namespace locus
