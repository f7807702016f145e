#pragma once

#include <optional>
#include <variant>

#include "core/physics/laws/at_a_distance.hpp"
#include "core/physics/laws/friction.hpp"
#include "core/physics/laws/hertz.hpp"
#include "core/physics/laws/rigid.hpp"
#include "core/physics/laws/spring.hpp"
#include "core/physics/laws/sticky.hpp"

namespace locus {

/// Every law for the force along the line of centres.
/// Flags, scene files, the window, the engines and the tests follow this list.
using NormalLaw = std::variant<Spring, Hertz, Rigid, Sticky, InverseSquare, Dipole>;

/// The exponent of a soft law; nothing for rigid balls.
std::optional<double> exponentOf(const NormalLaw& law);

/// The power of a force at a distance; nothing for a contact.
std::optional<int> powerOf(const NormalLaw& law);

/// An automatic stiffness keeps a head-on overlap to this fraction of the sum of the radii.
inline constexpr double autoOverlap = 0.01;

/// What the balls are made of. The functions of a soft contact all give 0 for rigid balls.
class Material {
public:
  Material() : Material(Rigid{}, 1, 1) {}

  /// `restitution` is in [0, 1], and above 0 for a soft law.
  Material(const NormalLaw& law, double stiffness, double restitution, Friction friction = {});

  [[nodiscard]] const NormalLaw& law() const { return law_; }
  [[nodiscard]] Friction friction() const { return friction_; }
  [[nodiscard]] double stiffness() const { return stiffness_; }
  [[nodiscard]] double restitution() const { return restitution_; }
  [[nodiscard]] bool isSoft() const { return exponent_ > 0; }
  [[nodiscard]] bool isSticky() const { return std::holds_alternative<Sticky>(law_); }
  [[nodiscard]] bool isRigid() const { return isSticky() || std::holds_alternative<Rigid>(law_); }
  [[nodiscard]] bool actsAtDistance() const { return strength_ != 0; }
  [[nodiscard]] double strength() const { return strength_; }
  void setStrength(double strength) { strength_ = strength; }
  /// The distance at which a force at a distance has a potential energy of this size.
  [[nodiscard]] double distanceStoring(double energy) const;
  [[nodiscard]] bool isElastic() const { return restitution_ == 1; }
  [[nodiscard]] bool hasFriction() const { return friction().coefficient > 0; }
  /// Whether a hit changes the spins.
  [[nodiscard]] bool exertsTorque() const { return hasFriction() || isSticky(); }
  void removeFriction() { friction_ = {}; }
  [[nodiscard]] Material withRestitution(double restitution) const {
    return {law_, stiffness_, restitution, friction_};
  }

  /// The same, as stiff as it takes to store `energy` at `overlap`.
  [[nodiscard]] Material stiffEnoughFor(double energy, double overlap) const {
    return isSoft() ? Material(law_, stiffness_ * energy / storedEnergy(overlap), restitution_,
                               friction_)
                    : *this;
  }

  /// The constants with which a head-on hit returns the restitution, at any speed.
  [[nodiscard]] SpringDashpot between(double reducedMass) const {
    return {stiffness_, dampingPerRootMass_ * sqrt(reducedMass)};
  }

  [[nodiscard]] double storedEnergy(double overlap) const;

  /// The overlap that stores `energy`.
  [[nodiscard]] double overlapStoring(double energy) const;

  /// The time in which a head-on hit at `speed` plays out: the length of an elastic contact, or
  /// less where the dashpot acts faster than the spring. Steps are fractions of it.
  [[nodiscard]] double contactTime(double reducedMass, double speed) const;

private:
  NormalLaw law_;
  Friction friction_;
  double stiffness_;
  double strength_ = 0;
  double restitution_;
  double exponent_;
  double dampingRatio_;
  double dampingPerRootMass_;
};

}  // namespace locus
