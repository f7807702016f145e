#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "app/viewer/viewer.hpp"

// What the user does, in terms that no version of SFML or Dear ImGui owns. Places are in pixels.

namespace locus {

/// Keys that type nothing, and the letters that text fields use with Control.
enum class Key : std::uint8_t {
  Left,
  Right,
  Home,
  End,
  Tab,
  Backspace,
  Delete,
  Enter,
  Escape,
  A,
  C,
  V,
  X,
  Z,
  Y,
  F1,
  F11,
  PageUp,
  PageDown,
  Shift,
  Control,
  Other
};

/// The modifier keys that are down. `alt` stands for Super too, but not for AltGr.
struct Modifiers {
  bool control = false;
  bool shift = false;
  bool alt = false;
};

struct KeyChange {
  Key key{};
  bool down = false;
  Modifiers modifiers;
};

struct Typed {
  char32_t letter = 0;
  /// On a layout with no Latin letters, what the same key types on a US keyboard; otherwise 0.
  char32_t latin = 0;
};

struct PointerMove {
  Vec2 place;
};

/// Of the left button.
struct ButtonChange {
  bool down = false;
};

/// Of the wheel that scrolls up and down.
struct Scroll {
  double clicks = 0;
};

/// The releases of any keys that are down will go to another window.
struct FocusLost {};

struct CloseRequest {};

/// The window was resized, uncovered or the like.
struct RedrawNeeded {};

using Input = std::variant<RedrawNeeded, KeyChange, Typed, PointerMove, ButtonChange, Scroll,
                           FocusLost, CloseRequest>;

/// Whether a key that is held down acts again and again.
enum class WhenHeld : std::uint8_t { Once, Repeats };

struct Shortcut {
  Action action{};
  std::u32string_view letters;
  std::optional<Key> key;
  std::string_view keys;  ///< As the help lists them.
  std::string_view meaning;
  WhenHeld whenHeld = WhenHeld::Once;
};

// clang-format off
inline constexpr auto shortcuts = std::to_array<Shortcut>({
  {Action::TogglePlay, U" ", {}, translatable("Space"), translatable("play or pause")},
  {Action::StepBack, U"", Key::Left, translatable("Left"), translatable("step back"), WhenHeld::Repeats},
  {Action::StepForward, U"", Key::Right, translatable("Right"), translatable("step forward"), WhenHeld::Repeats},
  {Action::Restart, U"rR", Key::Home, translatable("R, Home"), translatable("restart")},
  {Action::ToggleMode, U"tT", {}, "T", translatable("the sweep, or one shot in time")},
  {Action::Reverse, U"bB", {}, "B", translatable("play backwards or forwards")},
  {Action::NextFigure, U"gG", {}, "G", translatable("next figure")},
  {Action::ZoomIn, U"+=", {}, "+", translatable("zoom in"), WhenHeld::Repeats},
  {Action::ZoomOut, U"-", {}, "-", translatable("zoom out"), WhenHeld::Repeats},
  {Action::Fit, U"fF", {}, "F", translatable("show all")},
  {Action::ToggleProtractor, U"pP", {}, "P", translatable("protractor")},
  {Action::ToggleAnswer, U"aA", {}, "A", translatable("hide or show all that follows the hit")},
  {Action::Pin, U"kK", {}, "K", translatable("keep this shot, faintly, to compare with")},
  {Action::Undo, U"uU", {}, translatable("U, Ctrl+Z"), translatable("undo an edit")},
  {Action::Redo, U"yY", {}, translatable("Y, Ctrl+Y"), translatable("redo it")},
  {Action::PreviousScene, U"", Key::PageUp, translatable("Page Up"), translatable("previous scene of the lecture")},
  {Action::NextScene, U"", Key::PageDown, translatable("Page Down"), translatable("next scene of the lecture")},
  {Action::NextTextSize, U"lL", {}, "L", translatable("larger text, and then back to the usual size")},
  {Action::ToggleFullScreen, U"", Key::F11, "F11", translatable("full screen")},
  {Action::SavePicture, U"sS", {}, "S", translatable("save the picture")},
  {Action::SaveScene, U"wW", {}, "W", translatable("write the scene to a file")},
  {Action::CopyCommand, U"cC", {}, "C", translatable("copy the command for this picture")},
  {Action::ToggleControls, U"hH", {}, "H", translatable("hide or show the controls")},
  {Action::ToggleHelp, U"?", Key::F1, "F1, ?", translatable("this list")},
  {Action::Dismiss, U"", Key::Escape, translatable("Escape"), translatable("close what is open, or else quit")},
  {Action::Quit, U"qQ", {}, "Q", translatable("quit")},
});
// clang-format on

/// Follows which keys are down, and finds the shortcuts among them.
class Keyboard {
public:
  /// Must see every input. Returns what it does when no text field has the keyboard.
  std::optional<Action> take(const Input& input);

  [[nodiscard]] const Modifiers& modifiers() const { return modifiers_; }

private:
  Modifiers modifiers_;
  // What was pressed and typed since any key was last released. The same again is a repeat.
  std::optional<Key> heldKey_;
  char32_t heldLetter_ = 0;
};

}  // namespace locus
