#include "core/tracks/measure/shortfall.hpp"

#include "core/base/language.hpp"
#include "core/physics/laws/rigid.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// A rigid hit along the measured line of centres, whose defaults give the ideal 90 degrees.
struct RigidHit {
  Vec2 striker;  ///< The striker's incoming velocity.
  Vec2 normal;
  double strikerShare = 0.5;  ///< The striker's fraction of the change in relative velocity.
  double restitution = 1;
  Vec2 target;          ///< The target's incoming velocity.
  double sideways = 0;  ///< The change in relative velocity across the line of centres.

  /// The angle between the outgoing paths, or nothing if a puck stops.
  [[nodiscard]] std::optional<Angle> separation() const {
    const Vec2 change = perpendicular(normal) * sideways -
                        normal * Rigid::withRebound(dot(striker - target, normal), restitution);
    const Vec2 a = striker + change * strikerShare;
    const Vec2 b = target - change * (1 - strikerShare);
    if (lesser(length(a), length(b)) < tuning::leastVelocityChange * length(striker))
      return std::nullopt;
    return angleBetween(a, b);
  }
};

}  // namespace

Shortfall attributeShortfall(const Measurement& result) {
  const Collision& hit = result.collision;
  RigidHit model{.striker = hit.striker.incoming, .normal = hit.normal()};
  Angle predicted = rightAngle;
  // Returns how much the latest change to the model has narrowed the angle.
  const auto narrowing = [&] {
    const Angle before = predicted;
    predicted = model.separation().value_or(before);
    return before - predicted;
  };

  Shortfall shares;
  model.strikerShare =
      result.pucks.targetMass / (result.pucks.strikerMass + result.pucks.targetMass);
  shares[0] = {translatable("unequal masses"), model.strikerShare == 0.5 ? Angle{} : narrowing()};
  model.restitution = result.restitution;
  shares[1] = {translatable("restitution"), narrowing()};
  model.target = hit.target.incoming;
  shares[2] = {translatable("moving target"), narrowing()};
  model.sideways = cross(hit.normal(), (hit.striker.outgoing - hit.target.outgoing) -
                                           (hit.striker.incoming - hit.target.incoming));
  // A long contact's line of centres is taken from its impulse, which leaves none across it.
  shares[3] = {translatable("friction"), hit.isLong ? std::nullopt : std::optional(narrowing())};
  shares[4] = {translatable("unexplained"), predicted - hit.separation()};
  return shares;
}

}  // namespace locus
