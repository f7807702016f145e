#pragma once

#include <queue>

#include "core/physics/world/rigid/contact_pairs.hpp"
#include "core/physics/world/table_shot.hpp"

namespace locus {

/// Moves rigid balls over a table. Each slides, rolls, rests or is pocketed, and keeps one
/// acceleration until that state changes. Hits are taken one at a time, and no balls rest on each
/// other: they part at no less than rigid::leastPartingSpeed, and friction soon stops them.
class Tabletop {
public:
  /// `record` may be null. Otherwise it receives every path.
  Tabletop(RigidBodies& bodies, HitSink sink, TableShot* record);

  /// The time of the earliest change of any ball's state.
  [[nodiscard]] double nextChange();
  [[nodiscard]] double nextChangeOf(std::uint32_t body) const { return states_[body].ends; }
  /// Makes that change, and returns the ball.
  std::uint32_t change();

  /// A quick test: false if the two cannot meet before either changes its state.
  [[nodiscard]] bool mayMeet(const ContactPair& pair) const {
    const Rect& other =
        isWall(pair.second) ? walls_[pair.second - firstWall] : states_[pair.second].covered;
    return states_[pair.first].covered.overlaps(other);
  }
  void hit(const ContactPair& pair, double time);

  [[nodiscard]] Motion at(std::uint32_t ball, double time) const {
    return states_[ball].path.at(time);
  }
  /// Adds the pockets, and the time of rest if that is no later than `time`.
  void describe(Diagnostics& diagnostics, double time) const;

private:
  struct State {
    TablePath path;
    double ends = infinity;
    Rect covered = Rect::empty();                ///< By the ball until then.
    std::optional<std::size_t> nextPocket = {};  ///< If it ends by dropping into one.
    std::optional<std::size_t> pocket = {};
  };

  void begin(std::uint32_t ball, double time, const Motion& start);
  void enterState(std::uint32_t ball, double time);

  RigidBodies* bodies_;
  const Table* table_;
  HitSink sink_;
  TableShot* record_;
  std::vector<State> states_;  ///< For each body.
  std::vector<Rect> walls_;    ///< Around each.
  using Change = std::pair<double, std::uint32_t>;
  std::priority_queue<Change, std::vector<Change>, std::greater<>> changes_;
};

}  // namespace locus
