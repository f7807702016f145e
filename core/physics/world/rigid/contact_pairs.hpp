#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/physics/world/neighbours.hpp"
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
  double rapidLoss = 0;         ///< About how many times over they have lost their energy.
  bool collapsed = false;       ///< Whether those hits were ended as a collapse.

  std::uint32_t collapses = 0;  ///< How many times they were.
  double acceptedResidual = 0;  ///< An approach that the last of those left, and that is no hit.

  bool resting = false;
  double force = 0;  ///< Along the normal, while they rest.
  double frictionForce = 0;
  double allowedApproach = 0;  ///< The speed that would just close their gap in one substep.
  bool deferred = false;       ///< Whether all their hits are left to the next substep.
  std::uint32_t hitsSinceSubstep = 0;
};

/// The neighbour list of rigid balls. Each ball has a skin: a distance that it may move before the
/// list must be rebuilt. The skin is thicker for a faster ball. Fixed balls are sorted once, so
/// rebuilding costs the same however many there are.
class ContactPairs {
public:
  explicit ContactPairs(const RigidBodies& bodies);

  /// Lists the pairs whose skins overlap at `now`. Pairs in contact keep what they remember.
  void rebuild(const RigidBodies& bodies, double now);
  /// How long after `now` the ball is certain to stay within its skin.
  [[nodiscard]] double timeInSkin(const RigidBodies& bodies, std::uint32_t ball, double now) const;

  /// The pairs of a free ball.
  [[nodiscard]] std::span<const PairIndex> of(std::uint32_t ball) const {
    return std::span(members_).subspan(lists_[ball].begin, lists_[ball].end - lists_[ball].begin);
  }
  /// In order of the partners' numbers, so that no result depends on how they were found.
  std::vector<ContactPair> all;

private:
  void listEveryPair(const RigidBodies& bodies);
  void findPairs(const RigidBodies& bodies, double now);
  bool tryToFindPairs(const RigidBodies& bodies, std::span<const double> speeds);
  void indexByBall(const RigidBodies& bodies);

  struct List {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  double leastSkin_;
  double lifetime_ = 0;  ///< The time that the skins are meant to last.
  std::vector<Vec2> listedAt_;
  std::vector<double> skin_;
  Neighbours fixed_;
  std::vector<List> lists_;  ///< Where each free ball's pairs lie in `members_`.
  std::vector<PairIndex> members_;
};

}  // namespace locus
