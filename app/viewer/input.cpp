#include "app/viewer/input.hpp"

namespace locus {

std::optional<Action> Keyboard::take(const Input& input) {
  const auto* typed = std::get_if<Typed>(&input);
  const auto* change = std::get_if<KeyChange>(&input);
  if (std::holds_alternative<FocusLost>(input)) *this = {};
  if (change != nullptr) {
    // X11 gives the modifiers as they were before the event, even if it is one of them.
    modifiers_ = change->modifiers;
    if (change->key == Key::Shift) modifiers_.shift = change->down;
    if (change->key == Key::Control) modifiers_.control = change->down;
    if (!change->down) {
      heldKey_.reset();
      heldLetter_ = 0;
      return std::nullopt;
    }
  }
  if (typed == nullptr && change == nullptr) return std::nullopt;
  const bool repeated = typed != nullptr
                            ? std::exchange(heldLetter_, typed->letter) == typed->letter
                            : std::exchange(heldKey_, change->key) == change->key;
  if (modifiers_.control && !modifiers_.alt && change != nullptr &&
      (change->key == Key::Z || change->key == Key::Y))
    return change->key == Key::Y || modifiers_.shift ? Action::Redo : Action::Undo;
  if (modifiers_.control || modifiers_.alt) return std::nullopt;  // Those belong to the desktop.

  for (const Shortcut& shortcut : shortcuts) {
    const bool matches =
        typed != nullptr
            ? shortcut.letters.find(typed->latin != 0 ? typed->latin : typed->letter) !=
                  std::u32string_view::npos
            : change->key == shortcut.key;
    if (matches && (!repeated || shortcut.whenHeld == WhenHeld::Repeats)) return shortcut.action;
  }
  return std::nullopt;
}

}  // namespace locus
