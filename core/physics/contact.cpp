#include "core/physics/contact.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/tools/roots.hpp>

namespace locus {
namespace {

/// The restitution of a linear spring and dashpot of damping ratio z that may not pull. The
/// textbook exp(-pi z / sqrt(1 - z^2)) lets it pull, and so is too low.
double restitutionAt(double z) {
  if (z == 1) return std::exp(-2.0);
  const double phase = z < 1 ? std::acos(z) : std::acosh(z);
  return std::exp(-2 * z * phase / std::sqrt(std::abs((1 - z) * (1 + z))));
}

/// Euler's beta function, since not every standard library has std::beta.
double betaFunction(double a, double b) {
  return std::exp(std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b));
}

double dampingRatioFor(double restitution) {
  if (restitution == 1) return 0;
  // For large z the restitution falls as 1 / (4 z^2), which gives the upper bracket.
  const auto [low, high] = boost::math::tools::bisect(
      [&](double z) { return restitutionAt(z) - restitution; }, 0.0, 1 / std::sqrt(restitution),
      boost::math::tools::eps_tolerance<double>());
  return (low + high) / 2;
}

}  // namespace

std::optional<double> exponentOf(const NormalLaw& law) {
  return std::visit(
      []<class Law>(const Law&) -> std::optional<double> {
        if constexpr (ForceLaw<Law>) return Law::exponent;
        return std::nullopt;
      },
      law);
}

std::optional<int> powerOf(const NormalLaw& law) {
  return std::visit(
      []<class Law>(const Law&) -> std::optional<int> {
        if constexpr (DistanceLaw<Law>) return Law::power;
        return std::nullopt;
      },
      law);
}

double Material::distanceStoring(double energy) const {
  return std::pow(abs(strength_) / energy, 1.0 / powerOf(law_).value_or(1));
}

// With y = overlap^((n + 1) / 2), the speed against y obeys the equation of a linear contact of
// mass (n + 1) mu / 2. So one damping ratio serves every exponent n, with that mass in the dashpot.
Material::Material(const NormalLaw& law, double stiffness, double restitution, Friction friction)
    : law_(law),
      friction_(friction),
      stiffness_(stiffness),
      restitution_(restitution),
      exponent_(exponentOf(law).value_or(0)),
      dampingRatio_(isSoft() ? dampingRatioFor(restitution) : 0),
      dampingPerRootMass_(2 * dampingRatio_ * std::sqrt((exponent_ + 1) / 2 * stiffness)) {}

double Material::storedEnergy(double overlap) const {
  if (!isSoft() || overlap <= 0) return 0;
  return stiffness_ * std::pow(overlap, exponent_ + 1) / (exponent_ + 1);
}

double Material::overlapStoring(double energy) const {
  if (!isSoft()) return 0;
  return std::pow((exponent_ + 1) * energy / stiffness_, 1 / (exponent_ + 1));
}

double Material::contactTime(double reducedMass, double speed) const {
  if (actsAtDistance()) return 4 * distanceStoring(reducedMass * speed * speed / 2) / speed;
  if (!isSoft()) return 0;
  // Twice the integral of dx / sqrt(1 - x^p) over [0, 1]: pi for a spring, 2.943275 for Hertz.
  const double p = exponent_ + 1;
  const double shape = 2 / p * betaFunction(1 / p, 0.5);
  const double elastic = shape * overlapStoring(reducedMass * speed * speed / 2) / speed;
  return elastic / std::max(1.0, 2 * dampingRatio_);
}

}  // namespace locus
