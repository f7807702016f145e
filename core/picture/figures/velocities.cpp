#include <array>
#include <functional>

#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/shot/explanation.hpp"

namespace locus {
namespace {

/// Momenta are in units of the striker's at the start, which so runs from (0, 0) to (1, 0).
Vec2 targetMomentum(const Setup& setup, const Shot& shot) {
  return setup.momentumOf(setup.target, shot.targetVelocity) /
         setup.momentumOf(setup.striker, {setup.speed, 0}).x;
}

/// The target's momentum before the hit.
Vec2 startingMomentum(const Setup& setup) {
  return setup.targetVelocity * (setup.target.mass / (setup.striker.mass * setup.speed));
}

/// The impulse on the target lies on a circle through zero, and this leads to its centre. Its
/// diameter is the impulse of a head-on hit. Only when that circle stands on the total momentum
/// does the triangle always have a right angle (Thales).
Vec2 toCentreOfCircle(const Setup& setup) {
  return setup.relativeVelocity() * ((1 + setup.material.restitution()) / 2 * setup.target.mass /
                                     (setup.totalMass() * setup.speed));
}

/// Near the speed of light, the circle of the target's momenta is stretched along the shot into an
/// ellipse.
Path ellipseOf(const Setup& setup, const Viewport& view) {
  const double half = targetMomentum(setup, ShotSimulator(setup).simulate(0)).x / 2;
  const double stretch = theory::gammaOfCentre(setup.striker.mass / setup.target.mass,
                                               setup.gammaOf({setup.speed, 0}));
  Path ellipse = arc({}, 200, {}, Angle::fromDegrees(360));
  for (Vec2& point : ellipse)
    point = view.toPixel(Vec2{200 + point.x, point.y / stretch} * (half / 200));
  return ellipse;
}

std::string caption(const Setup& setup, const Shot& shot) {
  if (shot.outcome == Outcome::Stuck) return tr("The two momenta still add up to the same total");
  if (!shot.separation()) return tr("With one ball at rest, or both in line, there is no triangle");
  return whyNotRightAngle(setup, shot).value_or(tr("A triangle on a diameter has a right angle"));
}

/// An arrow between pixels, with its size beside its middle, on the side away from `inside`.
void drawMomentum(Canvas& canvas, const Pen& pen, const Arrow& arrow, Vec2 inside,
                  const std::string& size) {
  canvas.arrow(pen, arrow.from, arrow.to);
  if (size.empty() || length(arrow.to - arrow.from) < canvas.px(20)) return;
  const Vec2 middle = (arrow.from + arrow.to) / 2;
  const Vec2 across = perpendicular(unit(arrow.to - arrow.from));
  canvas.labelBeside({pen.color, TextStyle::small}, size, middle,
                     dot(across, inside - middle) > 0 ? -across : across);
}

/// A dot for each of some fifty shots, at the pixel that `placeOf` gives.
void drawOtherShots(Canvas& canvas, const SweepResults& results,
                    const std::function<Vec2(const Shot&)>& placeOf) {
  Path others;
  const std::vector<SweptShot>& shots = results.shots();
  for (std::size_t i = 0; i < shots.size(); i += 1 + shots.size() / 50)
    others.push_back(placeOf(shots[i].shot));
  canvas.dots(canvas.theme().muted, Marker::Disc, canvas.px(2.6), others);
}

void markSeparation(Canvas& canvas, const Shot& shot, Angle separation, Vec2 apex) {
  const Theme& theme = canvas.theme();
  const Vec2 striker = Viewport::flip(unit(shot.strikerVelocity));
  const Vec2 target = Viewport::flip(unit(shot.targetVelocity));
  const double size = canvas.px(36);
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
void drawFromCentreOfMass(Canvas& canvas, Rect room, const SweepResults& results, const Shot& shot,
                          const BallNames& names) {
  const Setup& setup = results.setup();
  const Theme& theme = canvas.theme();
  const auto momentum = [&](Vec2 velocity, const Body& body) {
    return (velocity - setup.velocityOfCentre()) *
           (body.mass / (setup.reducedMass() * setup.closingSpeed()));
  };
  bottomLine(canvas, room, {theme.ink},
             setup.material.isElastic()
                 ? tr("The momenta stay equal and opposite: the hit only turns them")
                 : tr("The momenta stay equal and opposite: the hit turns and shortens them"));
  legend(canvas, room,
         {{tr("before"), theme.ink, {}, Dash::Solid},
          {tr("{ball} after", tr(names.target)), theme.target, {}, Dash::Solid},
          {tr("{ball} after", tr(names.striker)), theme.striker, {}, Dash::Solid},
          {tr("other shots"), theme.muted, Marker::Disc}});
  const Viewport view = Viewport::fitting(Rect::around({}, 1.15), room);
  const Vec2 centre = view.toPixel({});
  canvas.clip(room);
  canvas.ring({theme.muted.faded(0.7), 1.4}, centre, view.scale);
  drawOtherShots(canvas, results, [&](const Shot& other) {
    return view.toPixel(momentum(other.strikerVelocity, setup.striker));
  });
  for (const double side : {-1, 1})
    canvas.arrow({theme.ink, 3}, view.toPixel(setup.toLab({side, 0})), centre);
  canvas.arrow({theme.target, 3.5}, centre,
               view.toPixel(momentum(shot.targetVelocity, setup.target)));
  canvas.arrow({theme.striker, 3.5}, centre,
               view.toPixel(momentum(shot.strikerVelocity, setup.striker)));

  const Directions seen = directionsIn(Frame::CentreOfMass, setup, shot);
  if (!seen.separation || !seen.striker) return;
  const double radius = 0.3 * view.scale;
  const Angle before = heading(setup.relativeVelocity());
  const Angle turnedBy = turn(before, *seen.striker);
  const Vec2 middle = Viewport::flip((before + turnedBy * 0.5).direction());
  canvas.line({theme.accent, 2.4}, arc(centre, radius, before, before + turnedBy));
  canvas.labelBeside({theme.accent}, tr("turned by {angle}", degreesLabel(turnedBy, 1)),
                     centre + middle * radius, middle);
}

}  // namespace

/// The momentum triangle in its circle.
Picture velocitiesFigure(const SweepResults& results, const Cursor& cursor,
                         const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(
      canvas, room,
      tr(look.frame == Frame::Lab ? translatable("Momentum at {shot}")
                                  : translatable("Momentum at {shot} in the centre-of-mass frame"),
         shotLabel(cursor.offset, look)));
  if (look.frame == Frame::CentreOfMass) {
    drawFromCentreOfMass(canvas, room, results, shot, look.names);
    return canvas.finish();
  }
  bottomLine(canvas, room, {theme.ink}, caption(setup, shot));

  const Vec2 total = Vec2{1, 0} + startingMomentum(setup);
  const Vec2 centre = startingMomentum(setup) + toCentreOfCircle(setup);
  const double radius = length(toCentreOfCircle(setup));
  const bool circles = look.shows(Part::Theory) && !setup.material.isSticky();
  const bool onDiameter = !setup.isRelativistic() &&
                          length(centre - total / 2) + abs(radius - length(total) / 2) < 1e-9;
  std::vector<LegendEntry> entries{
      {setup.targetMoves() ? tr("total before") : tr("before"), theme.ink, {}, Dash::Solid},
      {tr("{ball} after", tr(look.names.target)), theme.target, {}, Dash::Solid},
      {tr("{ball} after", tr(look.names.striker)), theme.striker, {}, Dash::Solid},
      {tr("other shots"), theme.muted, Marker::Disc}};
  if (circles && setup.material.hasFriction())
    entries.push_back({tr("without friction"), theme.muted, {}, Dash::Solid});
  if (circles && !onDiameter)
    entries.push_back({tr("right angles"), theme.muted, {}, Dash::Dashed});
  addComparisons(entries, results.sweep(), theme);
  legend(canvas, room, entries);

  // The comparisons are drawn in this shot's unit of momentum.
  const double unitOfMomentum = setup.momentumOf(setup.striker, {setup.speed, 0}).x;
  Rect bounds = Rect::around(centre, radius);
  bounds.include(Rect::around(total / 2, length(total) / 2));
  bounds.include(targetMomentum(setup, results.shot(0)));
  std::vector<std::array<Vec2, 2>> compared;
  for (const Comparison& other : results.sweep().comparisons) {
    const Setup& its = other.sweep.setup;
    const Shot one = ShotSimulator(its).simulate(other.offset.value_or(cursor.offset));
    const Vec2 apex = its.momentumOf(its.target, one.targetVelocity) / unitOfMomentum;
    compared.push_back(
        {apex, apex + its.momentumOf(its.striker, one.strikerVelocity) / unitOfMomentum});
    bounds.includeAll(compared.back());
  }
  const Viewport view = Viewport::fitting(bounds.grown(0.1 * bounds.height()), room);
  canvas.clip(room);
  if (circles && setup.isRelativistic())
    canvas.line({theme.muted.faded(0.7), 1.4}, ellipseOf(setup, view));
  if (circles && !setup.isRelativistic())
    canvas.ring({theme.muted.faded(0.7), 1.4}, view.toPixel(centre), radius * view.scale);
  if (circles && !onDiameter)
    canvas.ring({theme.muted, 1.4, Dash::Dashed}, view.toPixel(total / 2),
                length(total) / 2 * view.scale);
  drawOtherShots(canvas, results,
                 [&](const Shot& other) { return view.toPixel(targetMomentum(setup, other)); });
  for (const auto& [apex, end] : compared) {
    canvas.arrow({theme.target.faded(comparedOpacity), 2.5}, view.toPixel({}), view.toPixel(apex));
    canvas.arrow({theme.striker.faded(comparedOpacity), 2.5}, view.toPixel(apex),
                 view.toPixel(end));
  }

  const Vec2 taken = targetMomentum(setup, shot);
  const Vec2 inside = view.toPixel((taken + total) / 3);
  if (const std::optional<Angle> separation = shot.separation();
      separation && look.shows(Part::Angles))
    markSeparation(canvas, shot, *separation, view.toPixel(taken));
  const auto draw = [&](const Pen& pen, Vec2 from, Vec2 momentum) {
    drawMomentum(
        canvas, pen, {view.toPixel(from), view.toPixel(from + momentum)}, inside,
        quantityLabel(length(momentum) * unitOfMomentum, look.units, Dimension::Momentum, 3));
  };
  draw({theme.ink, 3}, {}, total);
  draw({theme.target, 3.5}, {}, taken);
  draw({theme.striker, 3.5}, taken,
       setup.momentumOf(setup.striker, shot.strikerVelocity) / unitOfMomentum);
  for (std::size_t i = 0; i < compared.size(); ++i) {
    const Vec2 apex = view.toPixel(compared[i][0]);
    canvas.labelBeside({theme.muted, TextStyle::small}, results.sweep().comparisons[i].label, apex,
                       apex - view.toPixel(compared[i][1] / 2));
  }
  return canvas.finish();
}

}  // namespace locus
