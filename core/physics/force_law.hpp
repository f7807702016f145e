#pragma once

#include <concepts>
#include <string_view>

#include "core/math/real.hpp"

namespace locus {

/// How a contact's spring and dashpot grow with the overlap x: as x^n and x^((n - 1) / 2). That
/// dashpot is the one that makes restitution independent of speed.
template <class Real>
struct Response {
  Real elastic;
  Real viscous;
};

/// A soft contact with a spring force of stiffness times overlap^exponent. The exponent is 1,
/// 1.5, 2 and so on, and `respond` must be finite for a negative overlap.
template <class Law>
concept ForceLaw = requires(double overlap) {
  { Law::name } -> std::convertible_to<std::string_view>;
  { Law::exponent } -> std::convertible_to<double>;
  { Law::respond(overlap) } -> std::same_as<Response<double>>;
};

/// The constants of one pair's contact.
struct SpringDashpot {
  double stiffness = 0;
  double damping = 0;
};

/// What the spring and dashpot would exert if they could pull. `approach` is the rate at which the
/// overlap grows; positive pushes the balls apart.
template <class Real>
Real push(const SpringDashpot& pair, const Response<Real>& response, const Real& approach) {
  return response.elastic * pair.stiffness + response.viscous * approach * pair.damping;
}

/// The force along the line of centres: zero unless the balls overlap, and never a pull.
template <ForceLaw Law, class Real>
Real contactForce(const SpringDashpot& pair, const Real& overlap, const Real& approach) {
  const Real zero = 0.0;
  return select(overlap > zero, greater(push(pair, Law::respond(overlap), approach), zero), zero);
}

}  // namespace locus
