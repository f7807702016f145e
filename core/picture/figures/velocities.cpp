#include <array>
#include <functional>

#include "core/lab/explanation.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"

namespace locus {
namespace {

/// Momenta are in units of the striker's at the start, which so runs from (0, 0) to (1, 0).
Vec2 targetMomentum(const Setup& setup, const Shot& shot) {
  return shot.targetVelocity * (setup.target.mass / (setup.striker.mass * setup.speed));
}

/// The target's momentum lies on a circle through the origin, whose diameter is what it takes from
/// a head-on hit. Only when that is all of the momentum does the triangle stand on a diameter, and
/// so have a right angle (Thales).
double circleRadius(const Setup& setup) {
  return (1 + setup.material.restitution()) / 2 * setup.target.mass / setup.totalMass();
}

std::string caption(const Setup& setup, const Shot& shot) {
  if (!shot.separation()) return "With one ball at rest, or both in line, there is no triangle";
  return whyNotRightAngle(setup, shot).value_or("A triangle on a diameter has a right angle");
}

/// A dot for each of some fifty shots, at the pixel that `placeOf` gives.
void drawOtherShots(Canvas& canvas, const SweepResults& results,
                    const std::function<Vec2(const Shot&)>& placeOf) {
  Path others;
  const std::vector<Shot>& shots = results.shots();
  for (std::size_t i = 0; i < shots.size(); i += 1 + shots.size() / 50)
    others.push_back(placeOf(shots[i]));
  canvas.dots(canvas.theme().muted, Marker::Disc, canvas.px(2.6), others);
}

void markSeparation(Canvas& canvas, const Shot& shot, Angle separation, Vec2 apex) {
  const Theme& theme = canvas.theme();
  const Vec2 striker = Viewport::flip(unit(shot.strikerVelocity));
  const Vec2 target = Viewport::flip(unit(shot.targetVelocity));
  const double size = canvas.px(26);
  canvas.line({theme.target, 1.3, Dash::Dashed}, {apex, apex + target * (1.7 * size)});
  const Angle from = heading(shot.targetVelocity);
  canvas.line({theme.accent, 2.4},
              readsAsRightAngle(separation)
                  ? rightAngleMark(apex, striker, target, 0.7 * size)
                  : arc(apex, size, from, from + turn(from, heading(shot.strikerVelocity))));
  const Vec2 between = unit(striker + target);
  canvas.labelBeside({theme.accent}, degreesLabel(separation, shownDecimals), apex + between * size,
                     between);
}

/// Seen from the centre of mass, the two momenta are equal and opposite before and after, so there
/// is no triangle. Momenta are in units of either ball's before the hit.
void drawFromCentreOfMass(Canvas& canvas, Rect room, const SweepResults& results,
                          const Shot& shot) {
  const Setup& setup = results.setup();
  const Theme& theme = canvas.theme();
  const auto momentum = [&](Vec2 velocity, const Body& body) {
    return (velocity - velocityOfCentre(setup)) * (body.mass / (setup.reducedMass() * setup.speed));
  };
  bottomLine(canvas, room, {theme.ink},
             setup.material.isElastic()
                 ? "The momenta stay equal and opposite: the hit only turns them"
                 : "The momenta stay equal and opposite: the hit turns and shortens them");
  legend(canvas, room,
         std::array<LegendEntry, 4>{{{"before", theme.ink, {}, Dash::Solid},
                                     {"target after", theme.target, {}, Dash::Solid},
                                     {"striker after", theme.striker, {}, Dash::Solid},
                                     {"other shots", theme.muted, Marker::Disc}}});
  const Viewport view = Viewport::fitting(Rect::around({}, 1.15), room);
  const Vec2 centre = view.toPixel({});
  canvas.clip(room);
  canvas.ring({theme.muted.faded(0.7), 1.4}, centre, view.scale);
  drawOtherShots(canvas, results, [&](const Shot& other) {
    return view.toPixel(momentum(other.strikerVelocity, setup.striker));
  });
  for (const double side : {-1, 1}) canvas.arrow({theme.ink, 3}, view.toPixel({side, 0}), centre);
  canvas.arrow({theme.target, 3.5}, centre,
               view.toPixel(momentum(shot.targetVelocity, setup.target)));
  canvas.arrow({theme.striker, 3.5}, centre,
               view.toPixel(momentum(shot.strikerVelocity, setup.striker)));

  const Directions seen = directionsIn(Frame::CentreOfMass, setup, shot);
  if (!seen.separation || !seen.striker) return;
  const double radius = 0.3 * view.scale;
  const Vec2 middle = Viewport::flip((*seen.striker * 0.5).direction());
  canvas.line({theme.accent, 2.4}, arc(centre, radius, {}, *seen.striker));
  canvas.labelBeside({theme.accent}, "turned by " + degreesLabel(*seen.striker, 1),
                     centre + middle * radius, middle);
}

}  // namespace

Picture velocitiesFigure(const SweepResults& results, const Cursor& cursor,
                         const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, setupCaption(setup));
  topLine(canvas, room, {theme.ink, TextStyle::large},
          "Momentum at offset " + numberLabel(cursor.offset, 6) + frameLabel(look.frame));
  if (look.frame == Frame::CentreOfMass) {
    drawFromCentreOfMass(canvas, room, results, shot);
    return canvas.finish();
  }
  bottomLine(canvas, room, {theme.ink}, caption(setup, shot));

  const double radius = circleRadius(setup);
  const bool onDiameter = abs(radius - 0.5) < 1e-9;
  std::vector<LegendEntry> entries{{"before", theme.ink, {}, Dash::Solid},
                                   {"target after", theme.target, {}, Dash::Solid},
                                   {"striker after", theme.striker, {}, Dash::Solid},
                                   {"other shots", theme.muted, Marker::Disc}};
  if (setup.material.hasFriction())
    entries.push_back({"without friction", theme.muted, {}, Dash::Solid});
  if (!onDiameter) entries.push_back({"right angles", theme.muted, {}, Dash::Dashed});
  legend(canvas, room, entries);

  const double larger = greater(radius, 0.5);
  const Viewport view = Viewport::fitting(Rect::around({larger, 0}, larger * 1.2), room);
  canvas.clip(room);
  canvas.ring({theme.muted.faded(0.7), 1.4}, view.toPixel({radius, 0}), radius * view.scale);
  if (!onDiameter) {
    canvas.ring({theme.muted, 1.4, Dash::Dashed}, view.toPixel({0.5, 0}), 0.5 * view.scale);
  }
  drawOtherShots(canvas, results,
                 [&](const Shot& other) { return view.toPixel(targetMomentum(setup, other)); });

  const Vec2 taken = targetMomentum(setup, shot);
  const Vec2 apex = view.toPixel(taken);
  canvas.arrow({theme.ink, 3}, view.toPixel({}), view.toPixel({1, 0}));
  canvas.arrow({theme.target, 3.5}, view.toPixel({}), apex);
  canvas.arrow({theme.striker, 3.5}, apex,
               view.toPixel(taken + shot.strikerVelocity / setup.speed));
  if (const std::optional<Angle> separation = shot.separation()) {
    markSeparation(canvas, shot, *separation, apex);
  }
  return canvas.finish();
}

}  // namespace locus
