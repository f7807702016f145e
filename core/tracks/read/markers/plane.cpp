#include "core/tracks/read/markers/plane.hpp"

#include <algorithm>

#include <Eigen/Eigenvalues>

#include "core/math/quantile.hpp"

namespace locus {
namespace {

using Vec3 = Eigen::Vector3d;
using SpacePath = std::vector<Vec3>;

/// A path is cut into this many chords, each long enough to stand above the noise.
constexpr std::size_t chordsPerPath = 30;
/// A chord that leaves the plane by more than this sine belongs to a lifted puck or a stray marker.
constexpr double steepestChord = 0.05;
/// With less than this share of the motion across its main line, the motion shows no plane.
constexpr double leastBreadth = 2e-3;
/// A normal within 2 degrees of an axis is that axis; lengths then err by under 0.1%.
constexpr double levelCosine = 0.9994;
constexpr int planeReweightings = 8;

/// The chords are cut to a common greatest length, so that a marker that jumps counts no more than
/// a puck.
std::vector<Vec3> chordsOf(const std::vector<SpacePath>& paths) {
  std::size_t longest = 0;
  for (const SpacePath& path : paths) longest = std::max(longest, path.size());
  const std::size_t step = std::max<std::size_t>(1, longest / chordsPerPath);
  std::vector<Vec3> chords;
  std::vector<double> lengths;
  for (const SpacePath& path : paths) {
    for (std::size_t i = step; i < path.size(); i += step) {
      const Vec3 chord = path[i] - path[i - step];
      if (chord.norm() == 0) continue;
      chords.push_back(chord);
      lengths.push_back(chord.norm());
    }
  }
  const double cap = quantileOf(lengths, 0.85);
  for (Vec3& chord : chords) chord /= std::max(cap, chord.norm());
  return chords;
}

Vec3 normalOf(const std::vector<Vec3>& chords) {
  Vec3 normal = Vec3::Zero();
  for (int round = 0; round < planeReweightings; ++round) {
    Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
    for (const Vec3& chord : chords) {
      const double steepness = chord.normalized().dot(normal) / steepestChord;
      scatter += chord * chord.transpose() / (1 + steepness * steepness);
    }
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
    axes.computeDirect(scatter);
    normal = axes.eigenvectors().col(0);
    if (!(axes.eigenvalues()[1] > leastBreadth * axes.eigenvalues()[2])) {
      // Any plane through the line will do, so take the one that is most nearly level.
      const Vec3 line = axes.eigenvectors().col(2);
      const Vec3 up = std::abs(line.z()) < 0.5 ? Vec3::UnitZ() : Vec3::UnitY();
      normal = (up - line * line.dot(up)).normalized();
    }
  }
  return normal.allFinite() && normal.norm() > 0 ? normal : Vec3::UnitZ();
}

}  // namespace

void flatten(std::vector<Track>& tracks, const std::vector<std::vector<double>>& heights) {
  std::vector<SpacePath> paths(tracks.size());
  for (std::size_t k = 0; k < tracks.size(); ++k) {
    for (const auto& [time, position] : tracks[k].marks)
      paths[k].emplace_back(position.x, position.y, heights[k][paths[k].size()]);
  }
  const std::vector<Vec3> chords = chordsOf(paths);
  Vec3 normal = chords.empty() ? Vec3::UnitZ() : normalOf(chords);
  Eigen::Index up = 0;
  if (normal.cwiseAbs().maxCoeff(&up) > levelCosine) normal = Vec3::Unit(up);
  if (normal[up] < 0) normal = -normal;
  const Vec3 first = Vec3::Unit((up + 1) % 3);
  const Vec3 x = (first - normal * normal.dot(first)).normalized();
  const Vec3 y = normal.cross(x);
  for (std::size_t k = 0; k < tracks.size(); ++k) {
    for (std::size_t i = 0; i < paths[k].size(); ++i)
      tracks[k].marks[i].position = {paths[k][i].dot(x), paths[k][i].dot(y)};
  }
}

}  // namespace locus
