#include "core/picture/figures/proof.hpp"

#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/shot/explanation.hpp"

namespace locus {

Viewport drawProof(Canvas& canvas, const Rect& room, const std::array<Vec2, 2>& momenta,
                   ProofProgress progress, const std::array<std::string, 3>& labels) {
  const Theme& theme = canvas.theme();
  const Vec2 total = momenta[0] + momenta[1];
  const Vec2 corner = total == Vec2{} ? Vec2{}
                                      : Vec2{dot(total, momenta[0]), cross(total, momenta[0])} /
                                            squaredLength(total);
  const double side = corner.y < 0 ? -1 : 1;
  // Each side from its tail to its tip, and the way to the far edge of its square.
  const std::array<std::array<Vec2, 3>, 3> sides{
      {{{{}, {1, 0}, {0, -side}}},
       {{{}, corner, perpendicular(corner) * side}},
       {{corner, {1, 0}, perpendicular(Vec2{1, 0} - corner) * side}}}};
  // This holds the squares of any right triangle, so the view stays still as the corner moves.
  Rect bounds{{-0.52, -side}, {-0.52, -side}};
  bounds.include(Vec2{1.52, 1.23 * side});
  for (const auto& [from, to, out] : sides) {
    bounds.include(from + out);
    bounds.include(to + out);
  }
  const Viewport view = Viewport::fitting(bounds.grown(0.03), room);
  const std::array colors{theme.ink, theme.striker, theme.target};
  for (std::size_t i = 0; i < sides.size() && progress.squares > 0; ++i) {
    const auto& [from, to, out] = sides.at(i);
    canvas.polygon(colors.at(i).faded(0.2), view.toPixels({from, to, to + out * progress.squares,
                                                           from + out * progress.squares}));
  }
  if (progress.squares == 1)
    canvas.ring({theme.muted, 1.4, Dash::Dashed}, view.toPixel({0.5, 0}), view.scale / 2);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto& [from, to, out] = sides.at(i);
    const Vec2 shift = i == 2 ? corner * (progress.slide - 1) : Vec2{};
    canvas.arrow({colors.at(i), 3.5}, view.toPixel(from + shift), view.toPixel(to + shift));
    if (progress.squares == 1)
      canvas.text({colors.at(i), TextStyle::large}, labels.at(i),
                  view.toPixel((from + to) / 2 + out * (i == 0 ? 0.72 : 0.55)), Align::Centre);
  }
  if (progress.slide == 1 && corner.y != 0 &&
      readsAsRightAngle(angleBetween(momenta[0], momenta[1])))
    canvas.line({theme.accent, 2.4},
                rightAngleMark(view.toPixel(corner), Viewport::flip(unit(-corner)),
                               Viewport::flip(unit(Vec2{1, 0} - corner)), view.scale / 14));
  return view;
}

Picture proofFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  const Shot shot = results.shot(cursor.offset);
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(canvas, room,
               shotLabel(cursor.offset, look) + ": " + separationLabel(Frame::Lab, setup, shot));
  const bool isRight = shot.separation() && readsAsRightAngle(*shot.separation());
  if (isRight)
    bottomLine(canvas, room, {theme.accent},
               tr("So p² = p₁² + p₂², and by Pythagoras the angle is 90°"));
  if (const std::optional<std::string> why = whyNotRightAngle(setup, shot))
    bottomLine(canvas, room, {theme.accent}, *why);
  if (!setup.isRelativistic() && !setup.targetMoves())
    bottomLine(
        canvas, room, {theme.ink},
        tr("Energy: {equation}",
           fmt::format("p²/2m₁ {} p₁²/2m₁ + p₂²/2m₂",
                       setup.material.isElastic() && !setup.material.hasFriction() ? "=" : "≠")));
  bottomLine(canvas, room, {theme.ink}, tr("Momentum: {equation}", "p = p₁ + p₂"));
  const double played = cursor.time ? 3 * *cursor.time / results.sweep().dots.duration : 3;
  const Viewport view = drawProof(canvas, room,
                                  {setup.momentumOf(setup.striker, shot.strikerVelocity),
                                   setup.momentumOf(setup.target, shot.targetVelocity)},
                                  {std::clamp(played, 0.0, 1.0), std::clamp(played - 1, 0.0, 1.0)},
                                  {"p²", "p₁²", "p₂²"});
  if (setup.isRelativistic()) return canvas.finish();
  // The striker's momentum lies on a circle about its mass times the velocity of the centre of
  // mass.
  const Vec2 centre = view.toPixel({setup.striker.mass / setup.totalMass(), 0});
  canvas.dots(theme.tool, Marker::Disc, canvas.px(5), {centre});
  canvas.labelBeside({theme.tool, TextStyle::small}, "m₁V", centre,
                     {0, shot.strikerVelocity.y < 0 ? -1.0 : 1.0});
  canvas.text({theme.tool, TextStyle::small}, tr("V: the centre of mass's velocity"),
              {room.max.x, room.min.y + canvas.px(14)}, Align::Right);
  return canvas.finish();
}

}  // namespace locus
