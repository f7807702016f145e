#include <array>

#include "core/picture/figures.hpp"
#include "core/picture/page.hpp"
#include "core/picture/shot_loci.hpp"
#include "core/picture/stage.hpp"
#include "core/picture/wording.hpp"

namespace locus {

Picture fanFigure(const Study& study, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = study.setup();
  Canvas canvas(look.size, look.theme);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(setup));
  topLine(canvas, room, {theme.ink, Lettering::large}, "Dots of equal time trace out circles");
  const std::string current = "offset " + numberLabel(cursor.offset, 6) + ": " +
                              separationLabel(look.frame, setup, study.shot(cursor.offset)) +
                              frameLabel(look.frame);
  legend(canvas, room,
         std::array<LegendEntry, 3>{{{"striker", theme.striker, Marker::Disc},
                                     {"target", theme.target, Marker::Diamond},
                                     {current, theme.ink, {}, Dash::Solid}}});

  Loci all;
  for (const std::vector<Moment>& shot : study.loci()) all.add(look.frame, setup, shot);
  Rect bounds = Rect::empty();
  for (const Vec2 dot : all.striker) bounds.include(dot);
  for (const Vec2 dot : all.target) bounds.include(dot);
  Stage stage(canvas, room, bounds.grown(0.6 * setup.reach() + 0.01 * bounds.width()), look.camera);

  // Equal balls share their circles, so the smaller marks go on top.
  stage.locus({theme.target.faded(0.75), Marker::Diamond}, 1.5, all.target);
  stage.locus({theme.striker.faded(0.85), Marker::Disc}, 1.3, all.striker);

  Loci one;
  one.add(look.frame, setup, trace(setup, cursor.offset, study.sweep().dotting.times()));
  stage.line({theme.ink, 2}, one.striker);
  stage.line({theme.ink, 2}, one.target);
  stage.ball(theme.striker, one.striker.back(), setup.striker.radius);
  stage.ball(theme.target, one.target.back(), setup.target.radius);
  if (look.showCentre) stage.centreOfMass(one.centre.back());
  return canvas.finish();
}

}  // namespace locus
