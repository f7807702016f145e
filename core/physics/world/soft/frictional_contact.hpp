#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/math/baseline_lanes.hpp"
#include "core/physics/laws/friction.hpp"
#include "core/physics/world/neighbours.hpp"
#include "core/physics/world/walls.hpp"

namespace locus {

/// A contact of a soft ball with another or with a wall, for as long as it lasts.
struct FrictionalContact {
  std::uint32_t first = 0;  ///< A place in the particle arrays.
  PartnerId second = 0;     ///< Likewise, or a wall.
  Pair ids;
  std::uint32_t nearPlace = 0;  ///< In the block's `near` list.
  Vec2 radius;  ///< The first partner's and then the second's, which for a wall is 0.
  double damping = 0;
  double friction = 0;
  /// Tangential over normal. It gives the two springs the same period.
  double stiffnessRatio = 0;
  TangentialSpring<double> spring;
};

/// How the partners of one contact, or of one in each vector lane, lie and move.
template <class Real>
struct ContactMotion {
  Vector<Real> normal;  ///< From the second to the first.
  Real overlap;
  Real passingOverlap;  ///< The overlap at which they pass through each other.
  Vector<Real> relativeVelocity;
  Vector<Real> spins;

  [[nodiscard]] Real approach() const { return -dot(relativeVelocity, normal); }
};

/// The sums of the contact forces on a block's balls.
struct Loads {
  struct Sum {
    Vec2 force;
    double torque = 0;
  };

  std::span<Sum> sums;  ///< One for each ball, and a last that takes what is meant for others.
  std::uint32_t firstBall = 0;

  void add(std::uint32_t ball, Vec2 force, double torque) const {
    Sum& sum = sums[std::min<std::size_t>(ball - firstBall, sums.size() - 1)];
    sum = {sum.force + force, sum.torque + torque};
  }
};

/// Stretches the tangential springs by their slip over `dt`, and adds the forces to both partners.
/// There is one contact for each lane of `Real`, and they are added from the last to the first.
template <ForceLaw Law, class Real>
void addContactForces(FrictionalContact* contacts, const ContactMotion<Real>& at, double stiffness,
                      double dt, const Loads& loads) {
  const auto each = [&](auto member) {
    return gathered<Real>([&](std::size_t i) { return contacts[i].*member; });
  };
  const Response<Real> response = Law::respond(at.overlap);
  const Real normalForce =
      greater(response.elastic * stiffness +
                  response.viscous * at.approach() * each(&FrictionalContact::damping),
              Real(0.0));
  const Vector<Real> arms =
      each(&FrictionalContact::radius) - Vector<Real>{at.overlap, at.overlap} * 0.5;
  const Real slip = dot(arms, at.spins) - cross(at.normal, at.relativeVelocity);
  const TangentialSpring<Real> before{
      gathered<Real>([&](std::size_t i) { return contacts[i].spring.force; }),
      gathered<Real>([&](std::size_t i) { return contacts[i].spring.stiffness; })};
  const TangentialSpring<Real> spring = before.stretched(
      each(&FrictionalContact::stiffnessRatio) * normalStiffness<Law>(stiffness, at.overlap),
      slip * dt, each(&FrictionalContact::friction) * normalForce);
  const Vector<Real> force = at.normal * normalForce + perpendicular(at.normal) * spring.force;

  const auto [forceX, forceY, onFirst, onSecond, across, stiffnessAcross] =
      std::array{lanesOf(force.x),
                 lanesOf(force.y),
                 lanesOf(arms.x * -spring.force),
                 lanesOf(arms.y * -spring.force),
                 lanesOf(spring.force),
                 lanesOf(spring.stiffness)};
#pragma GCC unroll 8
  for (std::size_t i = widthOf<Real>; i > 0; --i) {
    FrictionalContact& contact = contacts[i - 1];
    contact.spring = {across[i - 1], stiffnessAcross[i - 1]};
    loads.add(contact.first, {forceX[i - 1], forceY[i - 1]}, onFirst[i - 1]);
    loads.add(contact.second, {-forceX[i - 1], -forceY[i - 1]}, onSecond[i - 1]);
  }
}

}  // namespace locus
