#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/picture/draw/page.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/shot/theory.hpp"

namespace locus {
namespace {

/// The striker's angle, the target's and the separation, in degrees, or their errors.
using Angles = std::array<double, 3>;

struct Point {
  double offset = 0;  ///< In reaches. Shots to the other side are mirrored, so that it is positive.
  Angles angles{};
  Angles errors{};
  bool doubtful = false;  ///< Whether the recording has a warning.
};

Point pointOf(const Measurement& shot, const Separation& separation) {
  const Collision& hit = shot.collision;
  const double side = std::copysign(1, shot.cut.radians());
  const auto angle = [&](const Puck& puck) {
    return side * turn(heading(hit.striker.incoming), heading(puck.outgoing)).degrees();
  };
  const auto error = [&](const Puck& puck) {
    return Angle::fromRadians(
               std::hypot(puck.outgoingError.y / length(puck.outgoing),
                          hit.striker.incomingError.y / length(hit.striker.incoming)))
        .degrees();
  };
  return {abs(shot.cut.direction().y),
          {angle(hit.striker), angle(hit.target), separation.angle.degrees()},
          {error(hit.striker), error(hit.target), separation.uncertainty.degrees()},
          !shot.warnings.empty()};
}

Path theoryCurve(double massRatio, double restitution, std::size_t which) {
  Path curve;
  for (int step = 1; step < 400; ++step) {
    const theory::Prediction both = theory::rigid({step / 400.0, 1, massRatio}, restitution);
    curve.push_back({step / 400.0,
                     std::array{both.striker, both.target, both.separation()}.at(which).degrees()});
  }
  return curve;
}

double medianRestitution(std::span<const Measurement> shots) {
  std::vector<double> all(shots.size());
  std::ranges::transform(shots, all.begin(), &Measurement::restitution);
  std::ranges::sort(all);
  return std::clamp((all[all.size() / 2] + all[(all.size() - 1) / 2]) / 2, 0.0, 1.0);
}

}  // namespace

/// Measured angles against offset, with error bars, over the theory.
Picture measuredAnglesFigure(const ShownRecordings& recordings, const Appearance& look) {
  const std::span<const Measurement> shots = recordings.shots;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look,
                       "Bars are two standard errors each way, and a ring marks a warning. Shots "
                       "to the other side are mirrored.");
  topLine(canvas, room, {theme.ink, TextStyle::large},
          fmt::format("Angles of {} measured shot{}", shots.size(), shots.size() == 1 ? "" : "s"));
  const double restitution = medianRestitution(shots);
  const std::array colors{theme.striker, theme.target, theme.accent};
  const std::array markers{Marker::Disc, Marker::Diamond, Marker::Disc};
  legend(canvas, room,
         std::array<LegendEntry, 5>{
             {{"striker", colors[0], markers[0]},
              {"target", colors[1], markers[1]},
              {"separation", colors[2], markers[2]},
              {fmt::format("fit: median restitution {:.2f}", restitution),
               theme.muted,
               {},
               Dash::Solid},
              {"theory: elastic, equal masses", theme.muted, {}, Dash::Dashed}}});

  std::vector<Point> points;
  Axis axis{"angle", -95, 100, Scale::Degrees};
  for (const Measurement& shot : shots) {
    if (!shot.separation) continue;
    points.push_back(pointOf(shot, *shot.separation));
    axis.low = lesser(axis.low, std::ranges::min(points.back().angles) - 10);
    axis.high = greater(axis.high, std::ranges::max(points.back().angles) + 10);
  }
  Plot plot(canvas, room, {"offset over the sum of the radii", 0, 1}, axis);
  const Pucks& pucks = shots.front().pucks;
  for (std::size_t which = 0; which < colors.size(); ++which) {
    const Color color = colors.at(which);
    plot.line({color.faded(0.7), 1.4, Dash::Dashed}, theoryCurve(1, 1, which));
    plot.line({color.faded(0.8), 1.6},
              theoryCurve(pucks.strikerMass / pucks.targetMass, restitution, which));
    for (const Point& point : points) {
      const Vec2 middle{point.offset, point.angles.at(which)};
      plot.dots(color, markers.at(which), 4.5, {middle});
      if (point.doubtful) canvas.ring({theme.ink, 1.3}, plot.toPixel(middle), canvas.px(10));
      plot.errorBar({theme.ink, 1.3}, middle, 2 * point.errors.at(which));
    }
  }
  return canvas.finish();
}

}  // namespace locus
