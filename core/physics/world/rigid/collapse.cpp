#include "core/physics/world/rigid/collapse.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "core/base/ranges.hpp"

namespace locus {

std::vector<PairIndex> CollapseDetector::noteHit(PairIndex index, const ContactGeometry& contact,
                                                 double now) {
  ContactPair& pair = pairs_->all[index];
  const bool keepsEnergy = bodies_->keepsEnergy(pair.first, pair.second);
  const double approach = greater(contact.approach(), 0.0);
  // Elastic balls with any room at all between them must keep bouncing.
  const double rapidGap = keepsEnergy ? 2 * contact.tolerance : rigid::rapidGap * contact.reach;
  if (!((now - pair.lastHit) * approach <= rapidGap)) {
    pair.rapidHits = 0;
    pair.fastestRapidHit = pair.rapidLoss = 0;
    pair.collapsed = false;
    pair.collapses = 0;
    pair.acceptedResidual = 0;
  }
  pair.lastHit = now;
  pair.fastestRapidHit = greater(pair.fastestRapidHit, approach);
  if (++pair.rapidHits == 1) return {};

  pair.rapidLoss += 1 - bodies_->restitutionOf(pair.first, pair.second);
  const bool diedAway =
      !keepsEnergy && (pair.collapsed || pair.rapidLoss >= rigid::collapseLoss ||
                       approach <= rigid::collapsedApproach * pair.fastestRapidHit);
  const bool testIsDue = pair.collapsed || (pair.rapidHits >= rigid::hitsBeforeWedgeTest &&
                                            std::has_single_bit(pair.rapidHits));
  if (!diedAway && !testIsDue) return {};
  std::vector<PairIndex> group = groupOf(index, now);
  pair.collapsed = diedAway || isWedged(group, now);
  if (!pair.collapsed) return {};
  for (const PairIndex member : group) pairs_->all[member].collapsed = true;
  return group;
}

/// The pairs that touch and are connected to this one through free balls. If it keeps its energy,
/// only those that are in rapid hits count.
std::vector<PairIndex> CollapseDetector::groupOf(PairIndex index, double now) const {
  const ContactPair& seed = pairs_->all[index];
  const bool keepsEnergy = bodies_->keepsEnergy(seed.first, seed.second);
  const double rapidGap = keepsEnergy ? 0 : rigid::rapidGap;
  std::vector<PairIndex> group{index};
  std::set<PairIndex> seen{index};
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const PartnerId id : {pairs_->all[group[i]].first, pairs_->all[group[i]].second}) {
      if (!bodies_->isFree(bodies_->bodyOf(id))) continue;
      for (const PairIndex next : pairs_->of(id)) {
        const ContactPair& pair = pairs_->all[next];
        if ((keepsEnergy && pair.rapidHits < 2) || !seen.insert(next).second) continue;
        const ContactGeometry contact = bodies_->geometry(pair.first, pair.second, now);
        if (contact.gap <= 2 * contact.tolerance + rapidGap * contact.reach) group.push_back(next);
      }
    }
  }
  sortAndMerge(group);
  return group;
}

/// A group has room to part if some velocities make every one of its pairs separate. Its hits then
/// end after a finite number, however unequal the masses are, so the test gives every ball mass 1.
bool CollapseDetector::isWedged(std::span<const PairIndex> group, double now) const {
  std::map<std::uint32_t, std::uint32_t> numbers;
  std::vector<double> inverseMass;
  const auto numberOf = [&](PartnerId id) {
    const std::uint32_t body = bodies_->bodyOf(id);
    const auto [entry, added] = numbers.emplace(body, static_cast<std::uint32_t>(numbers.size()));
    if (added) inverseMass.push_back(bodies_->isFree(body) ? 1 : 0);
    return entry->second;
  };
  std::vector<Constraint> constraints;
  for (const PairIndex index : group) {
    const ContactPair& pair = pairs_->all[index];
    constraints.push_back({.first = numberOf(pair.first),
                           .second = numberOf(pair.second),
                           .normal = bodies_->geometry(pair.first, pair.second, now).normal,
                           .minSeparatingVelocity = 1});
  }
  if (!contains(inverseMass, 0.0)) return false;  // Free balls can always spread out.

  std::vector<Vec2> velocity(inverseMass.size());
  const SolverBodies trial{velocity, inverseMass};
  solveConstraints(
      constraints, trial,
      {.tolerance = rigid::collapsedApproach,
       .mostIterations = std::min(
           rigid::leastImpactIterations + rigid::wedgeIterationsPerConstraint * group.size(),
           rigid::wedgeWork / group.size())});
  return !std::ranges::all_of(constraints, [&](const Constraint& pair) {
    return trial.separatingVelocity(pair) > pair.minSeparatingVelocity / 2;
  });
}

}  // namespace locus
