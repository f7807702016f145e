#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "app/viewer/viewer.hpp"

/// What the user does, in terms that no version of SFML or Dear ImGui owns. Places are in pixels.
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
  F1,
  A,
  C,
  V,
  X,
  Z,
  Other
};

struct KeyChange {
  Key key{};
  bool down = false;
  bool control = false;
  bool shift = false;
};
struct Typed {
  char32_t letter = 0;
};
struct PointerMove {
  Vec2 place;
};
/// Of the left button.
struct ButtonChange {
  bool down = false;
};
struct Scroll {
  double clicks = 0;
};
struct CloseRequest {};
/// The window was resized, uncovered or the like.
struct Disturbed {};

using Input =
    std::variant<Disturbed, KeyChange, Typed, PointerMove, ButtonChange, Scroll, CloseRequest>;

struct Shortcut {
  Action action{};
  std::u32string_view letters;
  std::optional<Key> key;
  std::string_view keys;  ///< As the help lists them.
  std::string_view meaning;
};

// clang-format off
inline constexpr auto shortcuts = std::to_array<Shortcut>({
  {Action::TogglePlay, U" ", {}, "Space", "play or pause"},
  {Action::StepBack, U"", Key::Left, "Left", "step back"},
  {Action::StepForward, U"", Key::Right, "Right", "step forward"},
  {Action::Restart, U"rR", Key::Home, "R, Home", "restart"},
  {Action::ToggleMode, U"tT", {}, "T", "the sweep, or one shot in time"},
  {Action::Reverse, U"bB", {}, "B", "play backwards or forwards"},
  {Action::NextFigure, U"gG", {}, "G", "next figure"},
  {Action::ZoomIn, U"+=", {}, "+", "zoom in"},
  {Action::ZoomOut, U"-", {}, "-", "zoom out"},
  {Action::Fit, U"fF", {}, "F", "fit the view"},
  {Action::ToggleProtractor, U"pP", {}, "P", "protractor"},
  {Action::SavePicture, U"sS", {}, "S", "save the picture"},
  {Action::SaveScene, U"wW", {}, "W", "write the scene to a file"},
  {Action::CopyCommand, U"cC", {}, "C", "copy the command for this picture"},
  {Action::ToggleControls, U"hH", {}, "H", "hide or show the controls"},
  {Action::ToggleHelp, U"?", Key::F1, "F1, ?", "this list"},
  {Action::Quit, U"qQ", Key::Escape, "Q, Escape", "quit"},
});
// clang-format on

/// What an input does when no text field has the keyboard.
constexpr std::optional<Action> actionFor(const Input& input) {
  const auto* typed = std::get_if<Typed>(&input);
  const auto* change = std::get_if<KeyChange>(&input);
  for (const Shortcut& shortcut : shortcuts) {
    if ((typed != nullptr && shortcut.letters.find(typed->letter) != std::u32string_view::npos) ||
        (change != nullptr && change->down && change->key == shortcut.key)) {
      return shortcut.action;
    }
  }
  return std::nullopt;
}

}  // namespace locus
