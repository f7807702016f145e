#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/math/vec2.hpp"

namespace locus {

struct Disc {
  Vec2 centre;
  double radius = 0;
  std::uint32_t id = 0;  ///< The caller's, carried through the sorting.
};

/// Two places in `Neighbours::discs`, the lower first.
struct Pair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;

  auto operator<=>(const Pair&) const = default;
};

/// Finds the discs that overlap, in time that grows with their number alone.
///
/// Discs are classed by size in factors of two, each class is cut into rows as high as its widest
/// disc, and each row is sorted by x. So one huge disc does not coarsen the search for small ones,
/// and since only occupied rows exist, empty space costs nothing.
class Neighbours {
public:
  /// Sorts `discs`, whose centres must be finite.
  explicit Neighbours(std::vector<Disc> discs = {}, Threads threads = {});

  /// In an order that keeps near discs near in memory.
  [[nodiscard]] std::span<const Disc> discs() const { return discs_; }

  /// Appends the overlapping pairs whose first disc is in [begin, end). Stops and returns false if
  /// `pairs` grows past `most`.
  [[nodiscard]] bool findPairs(std::size_t begin, std::size_t end, std::vector<Pair>& pairs,
                               std::size_t most) const;

  /// Appends a pair for each disc that overlaps `other`, which is not one of them. Its first place
  /// is `other.id`, and its second is the disc's place in `discs`.
  void findOverlapping(const Disc& other, std::vector<Pair>& pairs) const;

  /// Gives up the discs' memory, for the next search to use.
  [[nodiscard]] std::vector<Disc> release() { return std::move(discs_); }

private:
  struct Row {
    double number = 0;  ///< Whole, but possibly beyond any integer type.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };
  struct SizeClass {
    double radius = 0;  ///< The largest in it.
    std::vector<Row> rows;

    [[nodiscard]] double rowAt(double y) const { return std::floor(y / (2 * radius)); }
  };

  /// Each pair is written, and kept only if it overlaps: the processor could not predict a branch
  /// here.
  struct Found {
    std::vector<Pair>* list = nullptr;
    std::size_t count = 0;

    void offer(Pair pair, bool overlaps) {
      if (count == list->size()) list->resize(count + 64);
      (*list)[count] = pair;
      count += overlaps ? 1 : 0;
    }
  };

  void addClass(std::span<Disc> members, Threads threads);
  /// Each pair that these find has `one.id` as its first place.
  void searchRow(Disc one, std::uint32_t from, std::uint32_t end, double reach, Found& found) const;
  void searchClass(const Disc& one, const SizeClass& among, Found& found) const;

  std::vector<Disc> discs_;
  std::vector<SizeClass> classes_;  ///< From the smallest discs to the largest.
};

/// For a world with more neighbours than limits::nearbyPairs.
[[noreturn]] void failTooCrowded();

/// The radius that nine balls in ten exceed. Margins are scaled by it, and not by the smallest, so
/// that one tiny ball does not slow the whole run.
double smallRadius(std::vector<double> radii);

}  // namespace locus
