#include "core/base/language.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/tracks/fit/prediction.hpp"

namespace locus {
namespace {

/// The dots of one shot, in reaches from the target at the hit, with the striker coming along x.
struct TurnedShot {
  double offset = 0;
  std::array<std::array<Path, 2>, 2>
      loci;  ///< Measured and simulated; the striker's and the target's.
};

TurnedShot turnedShot(Measurement shot, const Setup& model) {
  constexpr double leastGap = 0.15;  // Closer dots would run together.
  const Collision& hit = shot.collision;
  const Vec2 along = unit(hit.striker.incoming);
  const auto turnedPlace = [&](Vec2 place) {
    return turned(place - hit.target.position, {along.x, -along.y}) / hit.distance();
  };
  shot.arrival = static_cast<const HitState&>(hit);
  shot.prediction = predict(shot, model);
  TurnedShot result{turnedPlace(hit.striker.position).y};
  for (const std::size_t i : {0U, 1U}) {
    const FittedBall& ball = hit.balls.at(i);
    const TablePath simulated =
        predictedPath(shot, i == 0 ? shot.prediction->striker : shot.prediction->target);
    Path& dots = result.loci[0].at(i);
    for (const auto& [time, place] :
         marksBetween({.marks = ball.marks}, ball.before.farTime, ball.after.farTime)) {
      if (!dots.empty() && length(turnedPlace(place) - dots.back()) < leastGap) continue;
      dots.push_back(turnedPlace(place));
      result.loci[1].at(i).push_back(
          turnedPlace((time < hit.time ? ball.path.at(time) : simulated.at(time)).position));
    }
  }
  return result;
}

std::vector<TurnedShot> turnedShots(const ShownRecordings& recordings) {
  std::vector<TurnedShot> shots;
  shots.reserve(recordings.shots.size());
  const Setup model = modelFor(recordings);
  for (const Measurement& shot : recordings.shots) shots.push_back(turnedShot(shot, model));
  std::ranges::sort(shots, {}, &TurnedShot::offset);
  return shots;
}

/// `shown` counts the shots from the lowest offset, and its fraction is of the last one's dots.
Picture sweepPicture(const std::vector<TurnedShot>& shots, const std::string& simulation,
                     const Appearance& look, double shown) {
  constexpr Rect widest{{-5, -7}, {9, 7}};
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room =
      openPage(canvas, look, tr("Each shot is turned so that the striker comes from the left."));
  legend(canvas, room, ballEntries(theme, tr("striker"), tr("target")));
  Rect bounds = Rect::around({}, 2);
  for (const TurnedShot& shot : shots) {
    for (const Path& dots : shot.loci[0]) {
      for (const Vec2 dot : dots) bounds.include(widest.clamp(dot));
    }
  }
  const Rect second = splitOff(canvas, room, 0.5, room.width() > room.height());
  for (const std::size_t side : {0U, 1U}) {
    Rect half = side == 0 ? room : second;
    canvas.unclip();
    topLine(canvas, half, {theme.ink},
            side == 0 ? trPlural("{count} measured shot", "{count} measured shots", shots.size())
                      : tr("Simulated ({model})", simulation));
    SceneView view(canvas, half, bounds.grown(0.4), look.camera);
    view.line({theme.muted, 1, Dash::Dashed}, {{widest.min.x, 0}, {widest.max.x, 0}});
    view.ghost(theme.target, {}, 0.5);
    for (std::size_t i = 0; i < shots.size() && static_cast<double>(i) < shown; ++i) {
      const double part = lesser(shown - static_cast<double>(i), 1.0);
      for (const std::size_t ball : {0U, 1U}) {
        // The target starts to move when the striker is about half way.
        const Path& all = shots[i].loci.at(side).at(ball);
        const Path dots(all.begin(),
                        all.begin() + std::lround((ball == 0 ? part : greater(2 * part - 1, 0.0)) *
                                                  static_cast<double>(all.size())));
        const BallStyle style = ball == 0 ? BallStyle::striker(theme) : BallStyle::target(theme);
        view.line({style.color.faded(0.35), 1}, dots);
        view.locus(style, 3, dots);
      }
    }
  }
  return canvas.finish();
}

}  // namespace

/// The measured shots over each other, beside the same shots simulated.
Picture measuredSweepFigure(const ShownRecordings& recordings, const Appearance& look) {
  return sweepPicture(turnedShots(recordings), modelName(recordings), look, infinity);
}

Film measuredSweepFilm(const ShownRecordings& recordings, const Appearance& look) {
  constexpr std::size_t heldAtEnd = 24;
  constexpr std::size_t mostFrames = 240;
  const std::size_t count = recordings.shots.size();
  const std::size_t each = std::clamp<std::size_t>(mostFrames / count, 1, 10);
  return {count * each + heldAtEnd,
          [=, shots = turnedShots(recordings), name = modelName(recordings)](std::size_t i) {
            return FilmFrame{sweepPicture(shots, name, look,
                                          static_cast<double>(i + 1) / static_cast<double>(each))};
          }};
}

}  // namespace locus
