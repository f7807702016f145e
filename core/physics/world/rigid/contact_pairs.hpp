#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/physics/world/rigid/bodies.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// A place in `ContactPairs::all`. It holds until the list is rebuilt.
using PairIndex = std::uint32_t;

/// Sorts, and removes repeats.
void sortAndMerge(std::vector<PairIndex>& indices);

/// Two partners that are near enough to meet, with what the engine remembers of their contact.
struct ContactPair {
  PartnerId first = 0;
  PartnerId second = 0;  ///< The higher of the two.

  double lastHit = -infinity;
  std::uint64_t rapidHits = 0;  ///< In a row; see rigid::rapidGap.
  double fastestRapidHit = 0;   ///< The greatest approach speed among those.
  bool collapsed = false;       ///< Whether those hits were ended as a collapse.

  bool resting = false;
  double force = 0;  ///< Along the normal, while they rest.
  double frictionForce = 0;
  double allowedApproach = 0;  ///< The approach speed that the last substep left them.
};

/// The neighbour list of rigid balls. Each ball has a skin: a distance that it may move before the
/// list must be rebuilt. The skin is thicker for a faster ball.
class ContactPairs {
public:
  explicit ContactPairs(const RigidBodies& bodies);

  /// Lists the pairs whose skins overlap at `now`. Pairs in contact keep what they remember.
  void rebuild(const RigidBodies& bodies, double now);
  /// How long after `now` the ball is certain to stay within its skin.
  [[nodiscard]] double timeInSkin(const RigidBodies& bodies, std::uint32_t ball, double now) const;

  [[nodiscard]] std::span<const PairIndex> of(std::uint32_t ball) const {
    return std::span(members_).subspan(starts_[ball], starts_[ball + 1] - starts_[ball]);
  }
  /// In order of the partners' numbers, so that no result depends on how they were found.

  std::vector<ContactPair> all;

private:
  void findPairs(const RigidBodies& bodies, double now);
  bool tryToFindPairs(const RigidBodies& bodies, std::span<const double> speeds);
  void indexByBall(std::uint32_t count);

  double leastSkin_;
  double lifetime_ = 0;  ///< The time that the skins are meant to last.
  std::vector<Vec2> listedAt_;
  std::vector<double> skin_;
  std::vector<std::uint32_t> starts_;  ///< Where each ball's pairs begin in `members_`.
  std::vector<PairIndex> members_;
};

}  // namespace locus
