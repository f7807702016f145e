#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/track_figures.hpp"

namespace locus {
namespace {

std::string causesLine(const Separation& separation) {
  const double sign = separation.angle > rightAngle ? -1 : 1;
  std::string line;
  for (const Share& share : separation.shortfall) {
    if (abs(share.shortfall.degrees()) < 0.05) continue;
    line += fmt::format("{}{} {}", line.empty() ? ": " : ", ", share.name,
                        degreesLabel(share.shortfall * sign, 1));
  }
  return (sign > 0 ? "Short of 90° by " : "Over 90° by ") +
         degreesLabel(apart(rightAngle, separation.angle), 1) + line;
}

std::string withUncertainty(const Separation& separation) {
  const int decimals = separation.uncertainty.degrees() < 0.095 ? 2 : 1;
  return degreesLabel(separation.angle, decimals) + " ± " +
         degreesLabel(separation.uncertainty, decimals);
}

Rect framing(const Collision& hit) {
  const double size = hit.distance();
  Rect bounds = Rect::around(hit.striker.position, 3.4 * size);
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    for (const FittedSegment* segment : {&puck->before, &puck->after}) {
      const Vec2 end = segment->at(segment->farTime).position;
      bounds.include(Rect::around(Rect::around(puck->position, 7 * size).clamp(end), 0.4 * size));
    }
  }
  return bounds;
}

void drawPuck(Canvas& canvas, SceneView& view, const BallStyle& style, const Puck& puck,
              const std::vector<TrackPoint>& marks, const Collision& hit) {
  // At a high frame rate the dots would run together, so some are left out.
  Path fitted;
  Path others;
  std::optional<Vec2> last;
  for (const TrackPoint& mark : marks) {
    if (last && length(view.toPixel(mark.position) - view.toPixel(*last)) < canvas.px(10)) continue;
    last = mark.position;
    const bool used = (mark.time >= puck.before.farTime && mark.time <= puck.before.nearTime) ||
                      (mark.time >= puck.after.nearTime && mark.time <= puck.after.farTime);
    (used ? fitted : others).push_back(mark.position);
  }
  view.ball(style.color, puck.position, hit.distance() / 2);
  for (const FittedSegment* segment : {&puck.before, &puck.after}) {
    Path curve;
    for (int i = 0; i <= 16; ++i)
      curve.push_back(segment->at(std::lerp(hit.time, segment->farTime, i / 16.0)).position);
    view.line({style.color, 1.8}, curve);
  }
  view.locus({style.color.faded(0.4), style.marker}, 2.4, others);
  view.locus(style, 3.6, fitted);
}

}  // namespace

/// The measured dots, the fits and the angles, over the ideal shot at the same cut.
Picture measuredShotFigure(const ShownRecordings& recordings, const Appearance& look) {
  const Measurement& shot = recordings.shot();
  const Collision& hit = shot.collision;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, printable(shot.file));
  headline(canvas, room, {theme.accent, TextStyle::huge},
           shot.separation ? withUncertainty(*shot.separation) : std::string(nameOf(shot.outcome)),
           fmt::format("cut {} · restitution {:.2f}", degreesLabel(apart(shot.cut, {}), 1),
                       shot.restitution),
           std::array<LegendEntry, 3>{
               {{"striker, fitted", theme.striker, Marker::Disc, Dash::Solid},
                {"target, fitted", theme.target, Marker::Diamond, Dash::Solid},
                {shot.prediction ? "model" : "ideal shot", theme.tool, {}, Dash::Dashed}}});
  if (!shot.warnings.empty() && look.shows(Part::Caption))
    bottomLine(canvas, room, {theme.striker, TextStyle::small},
               "Warning: " + shot.warnings.front());
  if (shot.prediction && shot.separation)
    bottomLine(canvas, room, {theme.tool},
               "The model predicts " + degreesLabel(shot.prediction->separation(), 1));
  if (shot.separation) bottomLine(canvas, room, {theme.accent}, causesLine(*shot.separation));

  const Rect bounds = framing(hit);
  SceneView view(canvas, room, bounds, look.camera);
  // Ideal balls part along the line of centres and square to it.
  const Vec2 glance = perpendicular(hit.normal()) * std::copysign(1, shot.cut.radians());
  const Pen ideal{theme.tool, 1.6, Dash::Dashed};
  if (shot.prediction) {
    for (const auto& [puck, velocity] : {std::pair{&hit.striker, shot.prediction->striker},
                                         std::pair{&hit.target, shot.prediction->target}})
      view.line({theme.tool, 2.4, Dash::Dashed},
                {puck->position, puck->position + unit(velocity) * length(bounds.size())});
  } else if (shot.separation) {
    view.line(ideal, {hit.striker.position, hit.striker.position + glance * length(bounds.size())});
    view.line(ideal,
              {hit.striker.position, hit.striker.position + hit.normal() * length(bounds.size())});
  }
  drawPuck(canvas, view, BallStyle::target(theme), hit.target, shot.marks[1], hit);
  drawPuck(canvas, view, BallStyle::striker(theme), hit.striker, shot.marks[0], hit);
  if (shot.separation) {
    const Vec2 vertex =
        crossing({hit.striker.position, hit.striker.outgoing},
                 {hit.target.position, hit.target.outgoing}, hit.striker.position, hit.distance());
    view.angles(vertex, heading(hit.striker.incoming), heading(hit.striker.outgoing),
                heading(hit.target.outgoing), 1);
  }
  return canvas.finish();
}

}  // namespace locus
