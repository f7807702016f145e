#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {
namespace {

/// Between two frames.
struct Step {
  double time = 0;
  Vec2 velocity;
};

/// From the marks themselves, over enough frames for the noise to be a twentieth of the closing
/// speed. No step spans the hit.
std::vector<Step> stepsOf(const FittedBall& ball, const Collision& hit, double from, double to) {
  const double shortest = 20 * hit.noise / length(hit.closing());
  std::vector<Step> steps;
  const TrackPoint* last = nullptr;
  for (const TrackPoint& mark : ball.marks) {
    if (mark.time < from || mark.time > to) continue;
    const bool startsSide = last == nullptr || (last->time < hit.time && mark.time >= hit.time);
    if (!startsSide && mark.time - last->time < shortest) continue;
    if (!startsSide)
      steps.push_back({(mark.time + last->time) / 2,
                       (mark.position - last->position) / (mark.time - last->time)});
    last = &mark;
  }
  return steps;
}

void plotAgainstTime(Canvas& canvas, const Rect& room, const Measurement& shot,
                     const std::string& title, double (*perMass)(Vec2)) {
  const Collision& hit = shot.collision;
  const EvenRange times{hit.balls[0].before.farTime,
                        lesser(hit.balls[0].after.farTime, hit.balls[1].after.farTime), 400};
  const std::array masses{shot.pucks.strikerMass, shot.pucks.targetMass};
  std::array<Path, 3> curves;
  Rect extent = Rect::around({hit.time, 0}, 0);
  for (std::size_t i = 0; i < times.count; ++i) {
    const auto of = [&](std::size_t ball) {
      return masses.at(ball) * perMass(hit.balls.at(ball).path.at(times[i]).velocity);
    };
    for (std::size_t k = 0; k < curves.size(); ++k)
      extent.include(curves.at(k).emplace_back(Vec2{times[i], k < 2 ? of(k) : of(0) + of(1)}));
  }
  const double margin =
      0.1 * greater(extent.height(),
                    masses[0] * abs(perMass({length(hit.closing()), length(hit.closing())})) / 4);
  Plot plot(canvas, room, {tr("time") + " (s)", times.from, times.to},
            {title, extent.min.y - margin, extent.max.y + margin});
  const Theme& theme = canvas.theme();
  plot.line({theme.accent, 4}, curves[2]);
  for (const std::size_t ball : {0U, 1U}) {
    Path dots;
    for (const Step& step : stepsOf(hit.balls.at(ball), hit, times.from, times.to))
      dots.push_back({step.time, masses.at(ball) * perMass(step.velocity)});
    plot.line({theme.series(ball), 1.6}, curves.at(ball));
    plot.dots(theme.series(ball), ball == 0 ? Marker::Disc : Marker::Diamond, 3, dots);
  }
}

}  // namespace

/// Each ball's momentum and energy, and their totals, against time.
Picture motionFigure(const ShownRecordings& recordings, const Appearance& look) {
  const Measurement& shot = recordings.shot();
  const Units& units = shot.pucks.units;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look,
                       recordingLabel(shot.label()) + " · " +
                           tr("Dots are from the marks, and lines from the fitted paths."));
  writeHeading(canvas, room, tr("Momentum and energy"));
  legend(canvas, room,
         {{tr("striker: {name}", shot.names[0]), theme.striker, Marker::Disc},
          {tr("target: {name}", shot.names[1]), theme.target, Marker::Diamond},
          {tr("total"), theme.accent, {}, Dash::Solid}});
  if (look.shows(Part::Caption))
    bottomLine(canvas, room, {theme.ink, TextStyle::small}, verdictOnMomentum(shot));
  const auto along = room.width() > 1.2 * room.height() ? &Vec2::x : &Vec2::y;
  const auto third = [&](double place) {
    Rect part = room;
    part.min.*along += room.size().*along * place / 3;
    part.max.*along = part.min.*along + room.size().*along / 3 - canvas.px(10);
    canvas.unclip();
    return part;
  };
  plotAgainstTime(canvas, third(0), shot, units.titled(tr("x momentum"), Dimension::Momentum),
                  [](Vec2 velocity) { return velocity.x; });
  plotAgainstTime(canvas, third(1), shot, units.titled(tr("y momentum"), Dimension::Momentum),
                  [](Vec2 velocity) { return velocity.y; });
  plotAgainstTime(canvas, third(2), shot, units.titled(tr("kinetic energy"), Dimension::Energy),
                  [](Vec2 velocity) { return squaredLength(velocity) / 2; });
  return canvas.finish();
}

}  // namespace locus
