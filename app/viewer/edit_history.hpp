#pragma once

#include <deque>

#include "core/scene/lab/document.hpp"

namespace locus {

/// The documents to go back and forward to, for undo and redo.
class EditHistory {
public:
  /// Notes the document as it was before an edit. Edits in a row with the same `gesture`, such as
  /// the moves of one slider, are undone together. An empty one stands alone.
  void note(Document before, std::string_view gesture) {
    redo_.clear();
    if (!gesture.empty() && gesture == gesture_) return;
    gesture_ = gesture;
    undo_.push_back(std::move(before));
    std::size_t members = 0;
    for (const Document& one : undo_)
      members += one.scenes.empty() ? 0 : one.scenes.front().chosen->members.size();
    if (undo_.size() > mostSteps || (undo_.size() > 1 && members > mostMembers)) undo_.pop_front();
  }
  void endGesture() { gesture_.clear(); }
  [[nodiscard]] bool isInGesture() const { return !gesture_.empty(); }

  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  [[nodiscard]] bool canRedo() const { return !redo_.empty(); }
  /// Each takes the present document, and gives the one to show in its place.
  Document undo(Document present) { return move(undo_, redo_, std::move(present)); }
  Document redo(Document present) { return move(redo_, undo_, std::move(present)); }

private:
  /// These keep the history to about a hundred megabytes.
  static constexpr std::size_t mostSteps = 200;
  static constexpr std::size_t mostMembers = 400'000;

  Document move(std::deque<Document>& from, std::deque<Document>& to, Document present) {
    endGesture();
    to.push_back(std::move(present));
    Document next = std::move(from.back());
    from.pop_back();
    return next;
  }

  std::deque<Document> undo_;
  std::deque<Document> redo_;
  std::string gesture_;
};

}  // namespace locus
