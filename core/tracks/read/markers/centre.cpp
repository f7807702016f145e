#include "core/tracks/read/markers/centre.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// A point of the plane, so that turning it is a product.
using Complex = std::complex<double>;

/// A smaller turn, in radians, bends the markers' paths less than noise does.
constexpr double leastTurn = 0.08;
/// The two halves of a stretch of free flight turn alike, to within this share.
constexpr double steadiness = 0.2;
/// A partner that moves less than this share of what the turn alone would show is stuck fast.
constexpr double stuckShare = 0.3;
/// Drag and the slope of an air table change a puck's velocity by up to this share each second.
/// On a puck that turns slowly, that bends the path just as a misplaced centre would.
constexpr double driftRate = 0.15;
constexpr std::size_t fewestBends = 6;
/// More stretches than this add time but no accuracy.
constexpr std::size_t mostBends = 2000;
constexpr int centreReweightings = 12;
/// A centre less certain than this share of the body's size cannot tell its markers apart.
constexpr double worstDoubt = 0.25;
/// Distances on a body that agree to this share were meant to be equal.
constexpr double symmetry = 0.15;

/// Over one stretch, the body's point c leaves a straight line by `ofOrigin + ofAxis * c`.
struct Bend {
  Complex ofOrigin;
  Complex ofAxis;
  Complex ofDrift;  ///< How much of that the table could have caused.
};

/// A joined pair turns about its common centre of mass, which is the centre of neither puck.
bool isStuck(const Pose& from, const Pose& to, const Track* partner) {
  if (partner == nullptr) return false;
  const std::optional<Vec2> first = positionAt(*partner, from.time);
  const std::optional<Vec2> last = positionAt(*partner, to.time);
  if (!first || !last) return true;  // It cannot be ruled out.
  const Vec2 before = turnedBy(*first - from.origin, -from.angle);
  const Vec2 after = turnedBy(*last - to.origin, -to.angle);
  return length(after - before) <
         stuckShare * std::min(1.0, std::abs(to.angle - from.angle)) * length(before);
}

std::vector<Bend> bendsOf(const std::vector<Pose>& poses, std::size_t lag, const Track* partner) {
  std::vector<Bend> bends;
  for (std::size_t i = lag; i + lag < poses.size(); i += 1 + poses.size() / mostBends) {
    const Pose& from = poses[i - lag];
    const Pose& middle = poses[i];
    const Pose& to = poses[i + lag];
    const double share = (middle.time - from.time) / (to.time - from.time);
    const double turn = to.angle - from.angle;
    const double unsteady = std::abs(middle.angle - from.angle - share * turn);
    if (std::abs(turn) < 2 * leastTurn || 4 * unsteady > steadiness * std::abs(turn) ||
        isStuck(from, to, partner)) {
      continue;
    }
    const Vec2 bend = from.origin * (1 - share) + to.origin * share - middle.origin;
    const Vec2 drift = (to.origin - from.origin) * (driftRate * (to.time - from.time) / 8);
    bends.push_back({{bend.x, bend.y},
                     std::polar(1 - share, from.angle) + std::polar(share, to.angle) -
                         std::polar(1.0, middle.angle),
                     {drift.x, drift.y}});
  }
  return bends;
}

struct CentreEstimate {
  Complex centre;
  double doubt = infinity;  ///< How far off the noise of one stretch, and drift, could put it.
};

/// Least squares with Cauchy weights, as some stretches hold a hit, a push or a wall.
CentreEstimate straightest(const std::vector<Bend>& bends) {
  CentreEstimate estimate;
  std::vector<double> misses(bends.size());
  for (int round = 0; round < centreReweightings; ++round) {
    std::ranges::transform(bends, misses.begin(), [&](const Bend& bend) {
      return std::abs(bend.ofOrigin + bend.ofAxis * estimate.centre);
    });
    const double typical = quantileOf(misses, 0.5);
    Complex pull;
    Complex drift;
    double stiffness = 0;
    double weights = 0;
    for (std::size_t i = 0; i < bends.size(); ++i) {
      const double miss = typical > 0 ? misses[i] / typical : 0;
      const double weight = 1 / (1 + miss * miss);
      pull -= weight * std::conj(bends[i].ofAxis) * bends[i].ofOrigin;
      drift += weight * std::conj(bends[i].ofAxis) * bends[i].ofDrift;
      stiffness += weight * std::norm(bends[i].ofAxis);
      weights += weight;
    }
    if (!(stiffness > 0)) return {};
    estimate = {pull / stiffness,
                typical / std::sqrt(stiffness / weights) + std::abs(drift) / stiffness};
  }
  return estimate;
}

Vec2 markerNearest(const RigidBody& body, Vec2 point) {
  return *std::ranges::min_element(body.shape, {}, [&](Vec2 at) { return length(at - point); });
}

bool standAround(const std::vector<Vec2>& shape, Vec2 centre) {
  double nearest = infinity;
  double furthest = 0;
  for (const Vec2 place : shape) {
    if (place == centre) continue;
    nearest = std::min(nearest, length(place - centre));
    furthest = std::max(furthest, length(place - centre));
  }
  return furthest - nearest < symmetry * furthest;
}

}  // namespace

std::optional<Vec2> centreFromMotion(const RigidBody& body, const Track* partner) {
  CentreEstimate best;
  for (std::size_t lag = 1; 2 * lag < body.poses.size(); lag += 1 + lag / 2) {
    const std::vector<Bend> bends = bendsOf(body.poses, lag, partner);
    // Stretches that overlap almost wholly would agree even where they are all wrong.
    if (bends.size() < std::max(fewestBends, std::min(lag, mostBends / 4))) continue;
    if (const CentreEstimate estimate = straightest(bends); estimate.doubt < best.doubt)
      best = estimate;
  }
  const Vec2 centre{best.centre.real(), best.centre.imag()};
  // Two markers have no shape to fall back on, so a rougher answer is still of use.
  const double allowed = worstDoubt * body.size * (body.shape.size() == 2 ? 2 : 1);
  if (!(best.doubt < allowed) || !(length(centre) < 2 * body.size)) return std::nullopt;
  // A marker that the motion cannot tell from the centre was most likely put there with care.
  const Vec2 marker = markerNearest(body, centre);
  return length(marker - centre) < 2 * best.doubt ? marker : centre;
}

std::optional<Vec2> centreFromShape(const RigidBody& body) {
  if (body.shape.size() < 3) return std::nullopt;
  if (standAround(body.shape, {})) return Vec2{};
  const Vec2 middle = markerNearest(body, {});
  return standAround(body.shape, middle) ? std::optional(middle) : std::nullopt;
}

}  // namespace locus
