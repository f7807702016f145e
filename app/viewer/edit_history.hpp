#pragma once

#include <deque>

#include "core/scene/scene.hpp"

namespace locus {

struct LabState {
  Scene scene;
  Cursor cursor;
};

/// The states to go back and forward to, for undo and redo.
class EditHistory {
public:
  /// Notes the scene as it was before an edit. Edits in a row with the same `gesture`, such as the
  /// moves of one slider, are undone together. An empty one stands alone.
  void note(LabState before, std::string_view gesture) {
    redo_.clear();
    if (!gesture.empty() && gesture == gesture_) return;
    gesture_ = gesture;
    undo_.push_back(std::move(before));
    std::size_t members = 0;
    for (const LabState& state : undo_) members += state.scene.members.size();
    if (undo_.size() > mostSteps || (undo_.size() > 1 && members > mostMembers)) undo_.pop_front();
  }
  void endGesture() { gesture_.clear(); }

  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  [[nodiscard]] bool canRedo() const { return !redo_.empty(); }
  /// Each takes the present scene, and gives the one to show in its place.
  LabState undo(LabState present) { return move(undo_, redo_, std::move(present)); }
  LabState redo(LabState present) { return move(redo_, undo_, std::move(present)); }

private:
  /// These keep the history to about a hundred megabytes.
  static constexpr std::size_t mostSteps = 200;
  static constexpr std::size_t mostMembers = 400'000;

  LabState move(std::deque<LabState>& from, std::deque<LabState>& to, LabState present) {
    endGesture();
    to.push_back(std::move(present));
    LabState next = std::move(from.back());
    from.pop_back();
    return next;
  }

  std::deque<LabState> undo_;
  std::deque<LabState> redo_;
  std::string gesture_;
};

}  // namespace locus
