#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {
namespace {

std::string causesLine(const Separation& separation) {
  const double sign = separation.angle > rightAngle ? -1 : 1;
  std::string line;
  for (const Share& share : separation.shortfall) {
    if (!share.shortfall || abs(share.shortfall->degrees()) < 0.05) continue;
    line += fmt::format("{}{} {}", line.empty() ? ": " : ", ", tr(share.name),
                        degreesLabel(*share.shortfall * sign, 1));
  }
  return tr(sign > 0 ? translatable("Short of 90° by {angle}")
                     : translatable("Over 90° by {angle}"),
            degreesLabel(apart(rightAngle, separation.angle), 1)) +
         line;
}

Rect framing(const Collision& hit) {
  const double size = hit.distance();
  Rect bounds = Rect::around(hit.striker.position, 3.4 * size);
  for (const FittedBall& ball : hit.balls) {
    for (const auto& [time, farthest] :
         {std::pair{ball.before.farTime, 5}, {ball.after.farTime, 12}})
      bounds.include(Rect::around(
          Rect::around(hit.striker.position, farthest * size).clamp(ball.path.at(time).position),
          0.6 * size));
  }
  return bounds;
}

Path curveOf(const auto& path, double from, double to) {
  const EvenRange times{from, to, 80};
  Path curve;
  for (std::size_t i = 0; i < times.count; ++i) curve.push_back(path.at(times[i]).position);
  return curve;
}

void drawPuck(Canvas& canvas, SceneView& view, const BallStyle& style, const FittedBall& ball,
              const Collision& hit, double radius, double until) {
  // At a high frame rate the dots would run together, so some are left out.
  Path fitted;
  Path others;
  std::optional<Vec2> last;
  for (const TrackPoint& mark : ball.marks) {
    if (mark.time > until) break;
    if (last && length(view.toPixel(mark.position) - view.toPixel(*last)) < canvas.px(10)) continue;
    last = mark.position;
    (mark.time >= ball.before.farTime && mark.time <= ball.after.farTime ? fitted : others)
        .push_back(mark.position);
  }
  if (until == infinity) {
    if (radius > 0) view.ball(style.color, ball.path.at(hit.time).position, radius);
    view.line({style.color, 1.8}, curveOf(ball.path, hit.time, ball.before.farTime));
    view.line({style.color, 1.8}, curveOf(ball.path, hit.time, ball.after.farTime));
  }
  view.locus({style.color.faded(0.4), style.marker}, 2.4, others);
  view.locus(style, 3.6, fitted);
}

void writeResults(Canvas& canvas, Rect& room, const Measurement& shot, const Appearance& look) {
  const Collision& hit = shot.collision;
  const Theme& theme = canvas.theme();
  headline(
      canvas, room, {theme.accent, TextStyle::huge}, separationText(shot),
      tr("cut {angle}", degreesLabel(apart(shot.cut, {}), 1)) + " · " +
          tr("restitution {value}", withError({shot.restitution, shot.restitutionUncertainty})) +
          " · " +
          std::array{tr("gliding"), tr("sliding to rest"), tr("rolling on cloth")}.at(
              indexOf(hit.motion)),
      {{tr("striker: {name}", shot.names[0]), theme.striker, Marker::Disc, Dash::Solid},
       {tr("target: {name}", shot.names[1]), theme.target, Marker::Diamond, Dash::Solid},
       {shot.prediction ? tr("model") : tr("ideal shot"), theme.tool, {}, Dash::Dashed}});
  if (const Verdict verdict = verdictOn(shot.findings);
      verdict.quality != Quality::Good && look.shows(Part::Caption))
    bottomLine(canvas, room, {theme.striker, TextStyle::small},
               tr("Verdict: {quality}.", labelOf(verdict.quality)) + " " + verdict.reason);
  if (shot.prediction && shot.separation)
    bottomLine(canvas, room, {theme.tool},
               tr("The model predicts {angle}", degreesLabel(shot.prediction->separation(), 1)));
  if (shot.separation) bottomLine(canvas, room, {theme.accent}, causesLine(*shot.separation));
}

}  // namespace

/// The measured dots, the fits and the angles, over the ideal shot at the same cut.
Picture measuredShotFigure(const ShownRecordings& recordings, const Appearance& look) {
  return measuredShotOver(recordings, look, [&](Vec2 /*shape*/) {
    return Backdrop{framing(recordings.shot().collision)};
  });
}

Picture measuredShotOver(const ShownRecordings& recordings, const Appearance& look,
                         const std::function<Backdrop(Vec2)>& backdropFor) {
  const Measurement& shot = recordings.shot();
  const Collision& hit = shot.collision;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, recordingLabel(shot.label()));
  if (look.shows(Part::Answer)) writeResults(canvas, room, shot, look);

  auto [bounds, photo, until] = backdropFor(room.size());
  if (!look.shows(Part::Answer)) until = lesser(until, std::numeric_limits<double>::max());
  SceneView view(canvas, room, bounds, look.camera);
  if (photo) canvas.photo(view.viewport().areaOf(bounds), photo);
  const bool isOver = until == infinity;
  const double reach = photo ? 0 : hit.distance();  // A photograph shows the balls itself.
  // Ideal balls part along the line of centres and square to it.
  const Vec2 glance = perpendicular(hit.normal()) * std::copysign(1, shot.cut.radians());
  const Pen ideal{theme.tool, 1.6, Dash::Dashed};
  if (shot.prediction && isOver) {
    for (const auto& [ball, seen] : {std::pair{&shot.prediction->striker, &hit.balls.front()},
                                     {&shot.prediction->target, &hit.balls.back()}})
      view.line({theme.tool, 2.4, Dash::Dashed},
                curveOf(predictedPath(shot, *ball), shot.prediction->time,
                        greater(seen->marks.back().time, shot.prediction->time)));
  } else if (shot.separation && isOver) {
    view.line(ideal, {hit.striker.position, hit.striker.position + glance * length(bounds.size())});
    view.line(ideal,
              {hit.striker.position, hit.striker.position + hit.normal() * length(bounds.size())});
  }
  drawPuck(canvas, view, BallStyle::target(theme), hit.balls[1], hit,
           reach * (1 - shot.pucks.strikerShareOfReach), until);
  drawPuck(canvas, view, BallStyle::striker(theme), hit.balls[0], hit,
           reach * shot.pucks.strikerShareOfReach, until);
  view.scaleBar(shot.pucks.units, std::nullopt);
  if (shot.separation && isOver) {
    const Vec2 vertex =
        crossing({hit.striker.position, hit.striker.outgoing},
                 {hit.target.position, hit.target.outgoing}, hit.striker.position, hit.distance());
    view.angles(vertex, heading(hit.striker.incoming), heading(hit.striker.outgoing),
                heading(hit.target.outgoing), 1);
  }
  return canvas.finish();
}

}  // namespace locus
