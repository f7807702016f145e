#include "core/physics/world/rigid/time_of_impact.hpp"

#include <array>
#include <cmath>
#include <cstdint>

#include <boost/container/static_vector.hpp>
#include <boost/math/tools/toms748_solve.hpp>

namespace locus {
namespace {

/// Coefficients from the constant term up.
template <std::size_t Terms>
struct Polynomial {
  std::array<double, Terms> terms;

  double operator()(double t) const {
    double sum = 0;
    for (std::size_t i = Terms; i-- > 0;) sum = sum * t + terms[i];
    return sum;
  }

  [[nodiscard]] Polynomial<Terms - 1> derivative() const {
    Polynomial<Terms - 1> slope{};
    for (std::size_t i = 1; i < Terms; ++i) slope.terms[i - 1] = static_cast<double>(i) * terms[i];
    return slope;
  }

  [[nodiscard]] double rootBetween(double low, double high) const {
    std::uintmax_t iterations = 300;
    return boost::math::tools::toms748_solve(
               *this, low, high, boost::math::tools::eps_tolerance<double>(), iterations)
        .first;
  }
};

using Times = boost::container::static_vector<double, 5>;

/// 0, the turning points before `end`, and `end`: between them the polynomial is monotonic. The
/// closed form for a quartic loses roots to rounding; this cannot.
template <std::size_t Terms>
Times monotonicPieces(const Polynomial<Terms>& curve, double end) {
  Times bounds{0};
  if constexpr (Terms > 2) {
    const auto slope = curve.derivative();
    const Times pieces = monotonicPieces(slope, end);
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      if ((slope(pieces[i - 1]) < 0) != (slope(pieces[i]) < 0)) {
        bounds.push_back(slope.rootBetween(pieces[i - 1], pieces[i]));
      }
    }
  }
  bounds.push_back(end);
  return bounds;
}

/// For balls that move in straight lines relative to each other.
double timeToBallUnaccelerated(const Motion& relative, double reach) {
  const Vec2 r = relative.position;
  const Vec2 v = relative.velocity;
  const double outside = greater(squaredLength(r) - square(reach), 0.0);
  const double closing = -dot(r, v);
  if (closing <= 0) return infinity;
  if (outside == 0) return 0;
  const double discriminant = squaredLength(v) * square(reach) - square(cross(r, v));
  return discriminant > 0 ? outside / (closing + sqrt(discriminant)) : infinity;
}

/// The first time up to `end` at which distance^2 - reach^2, a quartic, falls through zero.
double firstRoot(const Motion& relative, Vec2 acceleration, double reach, double end) {
  const Vec2 r = relative.position;
  const Vec2 v = relative.velocity;
  const Polynomial<5> gap{{greater(squaredLength(r) - square(reach), 0.0), 2 * dot(r, v),
                           squaredLength(v) + dot(r, acceleration), dot(v, acceleration),
                           squaredLength(acceleration) / 4}};
  const Times pieces = monotonicPieces(gap, end);
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const double before = gap(pieces[i - 1]);
    const double after = gap(pieces[i]);
    if (after >= 0 || after >= before) continue;
    return before <= 0 ? pieces[i - 1] : gap.rootBetween(pieces[i - 1], pieces[i]);
  }
  return infinity;
}

}  // namespace

// The quartic loses digits over long distances, so it is solved only while the balls are close.
// Until then time goes forward by conservative advancement: a ball cannot hit another before it
// reaches the plane that touches the other on the near side.
double timeToBall(const Motion& relative, Vec2 acceleration, double reach, double horizon) {
  if (acceleration == Vec2{}) return timeToBallUnaccelerated(relative, reach);
  for (double time = 0; time <= horizon;) {
    const Motion then = relative.after(time, acceleration);
    const Vec2 normal = unit(then.position);
    const double gap = length(then.position) - reach;
    double span = timeToWall(gap, dot(then.velocity, normal), dot(acceleration, normal));
    if (span == infinity || time + span > horizon) break;
    if (gap < reach) {
      span = timeToWall(2 * reach, -length(then.velocity), -length(acceleration));
      if (const double root = firstRoot(then, acceleration, reach, span); root < infinity) {
        return time + root;
      }
    }
    time = greater(time + span, std::nextafter(time, infinity));
  }
  return infinity;
}

double timeToWall(double gap, double speed, double acceleration) {
  gap = greater(gap, 0.0);
  const double discriminant = square(speed) - 2 * acceleration * gap;
  if (discriminant < 0) return infinity;
  if (speed < 0) return 2 * gap / (sqrt(discriminant) - speed);
  return acceleration < 0 ? (speed + sqrt(discriminant)) / -acceleration : infinity;
}

double timeToSegment(const Motion& ball, Vec2 acceleration, double radius, const Segment& wall,
                     double horizon) {
  const auto alongAt = [&](double time) {
    return wall.along(ball.after(time, acceleration).position);
  };
  const bool level = alongAt(0) > 0 && alongAt(0) < 1;
  double first = infinity;
  for (const double side : {1, -1}) {
    const Vec2 normal = perpendicular(unit(wall.to - wall.from)) * side;
    const double height = dot(ball.position - wall.from, normal);
    const double speed = dot(ball.velocity, normal);
    const double pull = dot(acceleration, normal);
    double time = infinity;
    if (height >= radius || (level && height > 0)) {
      time = timeToWall(height - radius, speed, pull);
    } else if (const double discriminant = square(speed) - 2 * pull * (height - radius);
               speed > 0 && pull < 0 && discriminant > 0) {
      time = (speed + sqrt(discriminant)) /
             -pull;  // It comes round an end, rises clear, and falls back.
    }
    if (time < first && alongAt(time) >= 0 && alongAt(time) <= 1) first = time;
  }
  for (const Vec2 end : {wall.from, wall.to}) {
    const double time =
        timeToBall({ball.position - end, ball.velocity}, acceleration, radius, horizon);
    // A ball that is still level with the wall touches its side, and not its end.
    if (time < first && (alongAt(time) <= 0 || alongAt(time) >= 1)) first = time;
  }
  return first;
}

}  // namespace locus
