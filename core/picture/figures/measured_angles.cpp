#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/shot/theory.hpp"
#include "core/tracks/fit/prediction.hpp"

namespace locus {
namespace {

/// The striker's angle, the target's and the separation, in degrees, or their errors.
using Angles = std::array<double, 3>;

struct Point {
  double offset = 0;  ///< In reaches. Shots to the other side are mirrored, so that it is positive.
  Angles angles{};
  Angles errors{};
  bool doubtful = false;
  std::string name;
};

Point pointOf(const Measurement& shot, const Separation& separation) {
  const Collision& hit = shot.collision;
  const double side = std::copysign(1, shot.cut.radians());
  const auto angle = [&](BallAtHit HitState::* ball) {
    const Vec2 found = (hit.*ball).outgoing;
    const Vec2 from = hit.striker.incoming;
    // The error is of a small turn, since the angle itself jumps at 180 degrees.
    const Estimate moved = hit.estimate([&](const HitState& state) {
      return (turn(heading(found), heading((state.*ball).outgoing)) -
              turn(heading(from), heading(state.striker.incoming)))
          .degrees();
    });
    return Estimate{side * turn(heading(from), heading(found)).degrees(), moved.error};
  };
  const Estimate striker = angle(&HitState::striker);
  const Estimate target = angle(&HitState::target);
  return {abs(shot.cut.direction().y),
          {striker.value, target.value, separation.angle.degrees()},
          {striker.error, target.error, separation.uncertainty.degrees()},
          !shot.warnings().empty(),
          recordingLabel(shot.label())};
}

/// One of the three angles, for simulated shots of this setup.
Path modelCurve(const Setup& setup, std::size_t which) {
  Path curve;
  for (const Shot& shot :
       allShots({setup, {setup.reach() / 400, setup.reach() * 399 / 400, 200}})) {
    if (const std::optional<Angle> angle =
            std::array{shot.strikerAngle(), shot.targetAngle(), shot.separation()}.at(which))
      curve.push_back({shot.offset / setup.reach(), angle->degrees()});
  }
  return curve;
}

double medianRestitution(std::span<const Measurement> shots) {
  std::vector<double> all = transformed(shots, &Measurement::restitution);
  std::ranges::sort(all);
  return std::clamp((all[all.size() / 2] + all[(all.size() - 1) / 2]) / 2, 0.0, 1.0);
}

}  // namespace

Setup modelFor(const ShownRecordings& recordings) {
  return recordings.model.value_or(
      rigidModel({medianRestitution(recordings.shots), 0, 0}, discInertia));
}

std::string modelName(const ShownRecordings& recordings) {
  return recordings.model
             ? tr("model, with no spin before the hit")
             : tr("fit: median restitution {value}", fixed(medianRestitution(recordings.shots), 2));
}

/// Measured angles against offset, with error bars, over the theory.
Picture measuredAnglesFigure(const ShownRecordings& recordings, const Appearance& look) {
  const std::span<const Measurement> shots = recordings.shots;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look,
                       tr("Bars are two standard errors each way, and a ring marks a warning. "
                          "Shots to the other side are mirrored."));
  writeHeading(canvas, room,
               trPlural("The angle of {count} measured shot",
                        "The angles of {count} measured shots", shots.size()));
  const std::array colors{theme.striker, theme.target, theme.accent};
  const std::array markers{Marker::Disc, Marker::Diamond, Marker::Disc};
  legend(canvas, room,
         {{tr("striker"), colors[0], markers[0]},
          {tr("target"), colors[1], markers[1]},
          {tr("separation"), colors[2], markers[2]},
          {modelName(recordings), theme.muted, {}, Dash::Solid},
          {tr("theory: elastic, equal masses"), theme.muted, {}, Dash::Dashed}});

  std::vector<Point> points;
  Axis axis{tr("angle"), -95, 100, Scale::Degrees};
  for (const Measurement& shot : shots) {
    if (!shot.separation) continue;
    points.push_back(pointOf(shot, *shot.separation));
    axis.low = lesser(axis.low, std::ranges::min(points.back().angles) - 10);
    axis.high = greater(axis.high, std::ranges::max(points.back().angles) + 10);
  }
  Plot plot(canvas, room, {tr("offset over the sum of the radii"), 0, 1}, axis);
  Setup model = equivalentSetup(shots.front(), modelFor(recordings));
  model.striker.spin = model.target.spin = 0;
  Setup ideal = equivalentSetup(shots.front(), rigidModel({1, 0, 0}, discInertia));
  ideal.target.mass = ideal.striker.mass;
  for (std::size_t which = 0; which < colors.size(); ++which) {
    const Color color = colors.at(which);
    plot.line({color.faded(0.7), 1.4, Dash::Dashed}, modelCurve(ideal, which));
    plot.line({color.faded(0.8), 1.6}, modelCurve(model, which));
    for (const Point& point : points) {
      const Vec2 middle{point.offset, point.angles.at(which)};
      plot.dots(color, markers.at(which), 4.5, {middle});
      if (point.doubtful) canvas.ring({theme.ink, 1.3}, plot.toPixel(middle), canvas.px(10));
      plot.errorBar({theme.ink, 1.3}, middle, 2 * point.errors.at(which));
    }
  }
  constexpr std::size_t mostNamed = 16;  // More names would hide the points.
  for (std::size_t i = 0; i < points.size() && points.size() <= mostNamed; ++i)
    canvas.labelBeside({theme.ink, TextStyle::caption}, points[i].name,
                       plot.toPixel({points[i].offset, points[i].angles[2]}), {0, 1});
  return canvas.finish();
}

}  // namespace locus
