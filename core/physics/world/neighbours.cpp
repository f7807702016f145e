#include "core/physics/world/neighbours.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace locus {
namespace {

/// A sort on a whole-numbered key. When the keys are dense it counts them, and then swaps each disc
/// that is not yet in its bin, which takes no copy and little time if most already are.
template <class Key>
void sortByKey(std::span<Disc> discs, const Key& key) {
  double low = infinity;
  double high = -infinity;
  for (const Disc& disc : discs) {
    const double value = key(disc);
    low = lesser(low, value);
    high = greater(high, value);
  }
  if (high - low > 4 * static_cast<double>(discs.size())) {
    std::ranges::sort(discs, {}, key);
    return;
  }
  std::vector<std::uint32_t> starts(static_cast<std::size_t>(high - low) + 2);
  const auto binOf = [&](const Disc& disc) { return static_cast<std::size_t>(key(disc) - low); };
  for (const Disc& disc : discs) ++starts[binOf(disc) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> next = starts;
  for (std::size_t bin = 0; bin + 1 < starts.size(); ++bin) {
    while (next[bin] < starts[bin + 1]) {
      Disc& disc = discs[next[bin]];
      const std::size_t home = binOf(disc);
      if (home != bin) {
        while (binOf(discs[next[home]]) == home) ++next[home];
        std::swap(disc, discs[next[home]]);
      }
      ++next[home];
    }
  }
}

}  // namespace

Neighbours::Neighbours(std::vector<Disc> discs, Threads threads) : discs_(std::move(discs)) {
  if (discs_.empty()) return;
  const auto [smallest, largest] = std::ranges::minmax(discs_, {}, &Disc::radius);
  if (largest.radius < 2 * smallest.radius) {
    addClass(discs_, threads);
    return;
  }
  const auto classOf = [least = smallest.radius](const Disc& disc) {
    return std::logb(disc.radius / least);
  };
  sortByKey(discs_, classOf);
  for (auto begin = discs_.begin(); begin != discs_.end();) {
    const auto end = std::ranges::upper_bound(begin, discs_.end(), classOf(*begin), {}, classOf);
    addClass({&*begin, static_cast<std::size_t>(end - begin)}, threads);
    begin = end;
  }
}

void Neighbours::addClass(std::span<Disc> members, Threads threads) {
  SizeClass& added = classes_.emplace_back();
  added.radius = std::ranges::max(members, {}, &Disc::radius).radius;
  const auto rowOf = [&](const Disc& disc) { return added.rowAt(disc.centre.y); };
  sortByKey(members, rowOf);
  const auto place = [&](auto disc) {
    return static_cast<std::uint32_t>(std::to_address(disc) - discs_.data());
  };
  for (auto begin = members.begin(); begin != members.end();) {
    const auto end = std::ranges::upper_bound(begin, members.end(), rowOf(*begin), {}, rowOf);
    added.rows.push_back({rowOf(*begin), place(begin), place(end)});
    begin = end;
  }
  parallelFor(added.rows.size(), threads, [&](std::size_t row) {
    std::sort(discs_.begin() + added.rows[row].begin, discs_.begin() + added.rows[row].end,
              [](const Disc& a, const Disc& b) { return a.centre.x < b.centre.x; });
  });
}

void Neighbours::searchRow(Disc one, std::uint32_t from, std::uint32_t end, double reach,
                           Found& found) const {
  for (std::uint32_t i = from; i < end && discs_[i].centre.x - one.centre.x < reach; ++i) {
    found.offer({one.id, i}, squaredLength(discs_[i].centre - one.centre) <
                                 square(one.radius + discs_[i].radius));
  }
}

void Neighbours::searchClass(const Disc& one, const SizeClass& among, Found& found) const {
  const Vec2 centre = one.centre;
  const double reach = one.radius + among.radius;
  auto row = std::ranges::lower_bound(among.rows, among.rowAt(centre.y - reach), {}, &Row::number);
  for (; row != among.rows.end() && row->number <= among.rowAt(centre.y + reach); ++row) {
    const auto from =
        std::partition_point(discs_.begin() + row->begin, discs_.begin() + row->end,
                             [&](const Disc& other) { return centre.x - other.centre.x >= reach; });
    searchRow(one, static_cast<std::uint32_t>(from - discs_.begin()), row->end, reach, found);
  }
}

void Neighbours::findOverlapping(const Disc& other, std::vector<Pair>& pairs) const {
  Found found{&pairs, pairs.size()};
  for (const SizeClass& among : classes_) searchClass(other, among, found);
  pairs.resize(found.count);
}

bool Neighbours::findPairs(std::size_t begin, std::size_t end, std::vector<Pair>& pairs,
                           std::size_t most) const {
  Found found{&pairs, pairs.size()};
  for (auto own = classes_.begin(); own != classes_.end(); ++own) {
    auto row = std::ranges::upper_bound(own->rows, begin, {}, &Row::end);
    for (; row != own->rows.end() && row->begin < end; ++row) {
      // Each disc looks ahead in its own row, along the row above, and among all larger discs.
      const bool hasAbove = row + 1 != own->rows.end() && row[1].number <= row->number + 1;
      Row above = hasAbove ? row[1] : Row{};
      const auto first = static_cast<std::uint32_t>(std::max<std::size_t>(row->begin, begin));
      for (std::uint32_t disc = first; disc < row->end && disc < end; ++disc) {
        const double behind = discs_[disc].centre.x - 2 * own->radius;
        while (above.begin < above.end && discs_[above.begin].centre.x < behind) ++above.begin;
        const double reach = discs_[disc].radius + own->radius;
        const Disc one{discs_[disc].centre, discs_[disc].radius, disc};
        searchRow(one, disc + 1, row->end, reach, found);
        searchRow(one, above.begin, above.end, reach, found);
        for (auto larger = own + 1; larger != classes_.end(); ++larger)
          searchClass(one, *larger, found);
        if (found.count > most) return false;
      }
    }
  }
  pairs.resize(found.count);
  return true;
}

void failTooCrowded() {
  fail(
      "the balls lie so thickly on each other that they pass the limit of {} neighbouring pairs; "
      "give them more room",
      limits::nearbyPairs);
}

double smallRadius(std::vector<double> radii) {
  const auto tenth = radii.begin() + std::ssize(radii) / 10;
  std::ranges::nth_element(radii, tenth);
  return *tenth;
}

}  // namespace locus
