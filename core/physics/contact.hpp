#pragma once

#include <optional>
#include <variant>

#include "core/physics/laws/coulomb.hpp"
#include "core/physics/laws/frictionless.hpp"
#include "core/physics/laws/hertz.hpp"
#include "core/physics/laws/rigid.hpp"
#include "core/physics/laws/spring.hpp"
#include "core/physics/laws/sticky.hpp"

namespace locus {

/// Every law for the force along the line of centres.
/// Flags, scene files, the window, the engines and the tests follow this list.
using NormalLaw = std::variant<Spring, Hertz, Rigid, Sticky>;

/// Every law for the force across the line of centres.
using TangentialLaw = std::variant<Frictionless, Coulomb>;

struct ContactModel {
  NormalLaw normal;
  TangentialLaw tangential;
};

/// The exponent of a soft law; nothing for rigid balls.
std::optional<double> exponentOf(const NormalLaw& law);

/// An automatic stiffness keeps a head-on overlap to this fraction of the sum of the radii.
inline constexpr double autoOverlap = 0.01;

/// What the balls are made of. The functions of a soft contact all give 0 for rigid balls.
class Material {
public:
  Material() : Material({Rigid{}}, 1, 1) {}

  /// `restitution` is in [0, 1], and above 0 for a soft law.
  Material(const ContactModel& model, double stiffness, double restitution);

  [[nodiscard]] const NormalLaw& law() const { return model_.normal; }
  [[nodiscard]] const TangentialLaw& tangentialLaw() const { return model_.tangential; }
  [[nodiscard]] double stiffness() const { return stiffness_; }
  [[nodiscard]] double restitution() const { return restitution_; }
  /// Sticky balls are rigid too.
  [[nodiscard]] bool isRigid() const { return exponent_ == 0; }
  [[nodiscard]] bool isSticky() const { return std::holds_alternative<Sticky>(model_.normal); }
  [[nodiscard]] bool isElastic() const { return restitution_ == 1; }
  [[nodiscard]] bool hasFriction() const { return coulomb().friction > 0; }
  void removeFriction() { model_.tangential = Frictionless{}; }
  /// With a friction of 0 for smooth balls.
  [[nodiscard]] Coulomb coulomb() const {
    const auto* law = std::get_if<Coulomb>(&model_.tangential);
    return law != nullptr ? *law : Coulomb{};
  }
  [[nodiscard]] Material withRestitution(double restitution) const {
    return {model_, stiffness_, restitution};
  }

  /// The same, as stiff as it takes to store `energy` at `overlap`.
  [[nodiscard]] Material stiffEnoughFor(double energy, double overlap) const {
    return isRigid() ? *this
                     : Material(model_, stiffness_ * energy / storedEnergy(overlap), restitution_);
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
  ContactModel model_;
  double stiffness_;
  double restitution_;
  double exponent_;
  double dampingRatio_;
  double dampingPerRootMass_;
};

}  // namespace locus
