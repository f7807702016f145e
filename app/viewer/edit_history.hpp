#pragma once

#include <deque>

#include "core/scene/scene.hpp"

namespace locus {

/// The scenes to go back and forward to, for undo and redo.
class EditHistory {
public:
  /// Notes the scene as it was before an edit. Edits in a row with the same `gesture`, such as the
  /// moves of one slider, are undone together. An empty one stands alone.
  void note(Scene before, std::string_view gesture) {
    redo_.clear();
    if (!gesture.empty() && gesture == gesture_) return;
    gesture_ = gesture;
    undo_.push_back(std::move(before));
    std::size_t members = 0;
    for (const Scene& scene : undo_) members += scene.members.size();
    if (undo_.size() > mostSteps || (undo_.size() > 1 && members > mostMembers)) undo_.pop_front();
  }
  void endGesture() { gesture_.clear(); }

  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  [[nodiscard]] bool canRedo() const { return !redo_.empty(); }
  /// Each takes the present scene, and gives the one to show in its place.
  Scene undo(Scene present) { return move(undo_, redo_, std::move(present)); }
  Scene redo(Scene present) { return move(redo_, undo_, std::move(present)); }

private:
  /// These keep the history to about a hundred megabytes.
  static constexpr std::size_t mostSteps = 200;
  static constexpr std::size_t mostMembers = 400'000;

  Scene move(std::deque<Scene>& from, std::deque<Scene>& to, Scene present) {
    endGesture();
    to.push_back(std::move(present));
    Scene next = std::move(from.back());
    from.pop_back();
    return next;
  }

  std::deque<Scene> undo_;
  std::deque<Scene> redo_;
  std::string gesture_;
};

}  // namespace locus
