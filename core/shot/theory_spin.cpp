#include <algorithm>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "core/shot/theory.hpp"

namespace locus::theory {

// The striker's mass is the unit, and z points up.
Prediction rigidWithSpin(const SpinningHit& hit) {
  using Eigen::Vector3d;
  const Vector3d up = Vector3d::UnitZ();
  const double cut = std::copysign(cutAngle(hit.hit), hit.hit.offset);
  const Vector3d normal(std::cos(cut), -std::sin(cut), 0);

  struct Sphere {
    double mass;
    double radius;
    Vector3d arm;
    Vector3d velocity;
    Vector3d spin;
  };
  std::array<Sphere, 2> balls{{{1,
                                hit.radius[0],
                                hit.radius[0] * normal,
                                {hit.speed, 0, 0},
                                {0, hit.roll.value_or(0) * hit.speed / hit.radius[0], hit.spin[0]}},
                               {1 / hit.hit.massRatio, hit.radius[1], -hit.radius[1] * normal,
                                Vector3d::Zero(), hit.spin[1] * up}}};
  const auto energy = [&] {
    double twice = 0;
    for (const Sphere& ball : balls)
      twice += ball.mass * (ball.velocity.squaredNorm() +
                            hit.inertia * square(ball.radius) * ball.spin.squaredNorm());
    return twice / 2;
  };
  const double before = energy();

  const double reducedMass = 1 / (1 + hit.hit.massRatio);
  const Vector3d relative =
      balls[0].velocity + balls[0].spin.cross(balls[0].arm) - balls[1].spin.cross(balls[1].arm);
  const Vector3d slip = relative - relative.dot(normal) * normal;
  const double pressing = (1 + hit.restitution) * reducedMass * hit.speed * normal.x();
  const double gripping =
      (1 + hit.tangentialRestitution) * reducedMass * slip.norm() * hit.inertia / (1 + hit.inertia);
  Vector3d impulse =
      -pressing * normal - std::min(hit.friction * pressing, gripping) * slip.normalized();

  std::array<Vec2, 2> leaving;
  std::array<Angle, 2> rolling;
  for (std::size_t i = 0; i < balls.size(); ++i, impulse = -impulse) {
    Sphere& ball = balls.at(i);
    ball.velocity += (impulse - impulse.z() * up) / ball.mass;
    ball.spin += ball.arm.cross(impulse) / (hit.inertia * ball.mass * square(ball.radius));
    leaving.at(i) = {ball.velocity.x(), ball.velocity.y()};
    // The cloth exerts no torque about the point that touches it, which fixes the velocity of
    // rolling.
    const Vector3d last = ball.velocity + hit.inertia * ball.radius * ball.spin.cross(up);
    rolling.at(i) = heading({last.x(), last.y()});
  }
  return {heading(leaving[0]), heading(leaving[1]), energy() / before - 1,
          (leaving[0] - leaving[1]) / hit.speed, hit.roll ? std::optional(rolling) : std::nullopt};
}

}  // namespace locus::theory
