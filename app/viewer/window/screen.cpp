#include "app/viewer/window/screen.hpp"

#include <algorithm>
#include <array>

#include "app/viewer/window/panels.hpp"
#include "app/viewer/window/sfml_versions.hpp"

namespace locus {
namespace {

/// As asked, or else larger on a screen so dense that the usual size would look small.
sf::Vector2u firstSize(const Settings& settings) {
  const ImageSize size = *settings.size;
  const sf::Vector2u desktop = desktopSize();
  const unsigned halves =
      settings.size.given ? 2 : std::max(2U, std::min(desktop.x / 850, desktop.y / 480));
  const unsigned scale = desktop.y > 1200 ? halves : 2;
  return {static_cast<unsigned>(size.width) * scale / 2,
          static_cast<unsigned>(size.height) * scale / 2};
}

}  // namespace

Key keyOf(sf::Keyboard::Key code) {
  using K = sf::Keyboard::Key;
  if (code == K::RShift) return Key::Shift;
  if (code == K::RControl) return Key::Control;
  constexpr std::array inOrder{K::Left,     K::Right,  K::Home,    K::End, K::Tab, K::Backspace,
                               K::Delete,   K::Enter,  K::Escape,  K::A,   K::C,   K::V,
                               K::X,        K::Z,      K::Y,       K::F1,  K::F11, K::PageUp,
                               K::PageDown, K::LShift, K::LControl};
  return static_cast<Key>(std::ranges::find(inOrder, code) - inOrder.begin());
}

Screen::Screen(Viewer& viewer, DesktopHost& host, Shading shading)
    : viewer_(&viewer),
      host_(&host),
      window_(videoMode(firstSize(viewer.lab().settings())), "locus"),
      drops_(display_.handle(), handleOf(window_)),
      painter_(window_, shading) {
  display_.watch(handleOf(window_));
  // SFML 2.5 centres by the screen's width both ways, which only a window manager corrects.
  const int room = static_cast<int>(desktopSize().y) - static_cast<int>(window_.getSize().y);
  if (const sf::Vector2i corner = window_.getPosition(); corner.y > room)
    window_.setPosition({corner.x, std::max(room, 0) / 2});
}

void Screen::receiveInput() {
  while (std::optional<Input> input = nextInput(window_)) {
    auto* typed = std::get_if<Typed>(&*input);
    if (typed != nullptr) typed->latin = display_.latinLetterFor(typed->letter);
    // SFML knows no key of a layout without Latin letters, so Control with one of those that text
    // fields use is recognised by what it types, and pressed for one frame.
    const auto* pressed = waiting_.empty() ? nullptr : std::get_if<KeyChange>(&waiting_.back());
    const std::size_t editing = typed == nullptr
                                    ? std::u32string_view::npos
                                    : std::u32string_view(U"acvxzy").find(typed->latin);
    if (editing != std::u32string_view::npos && pressed != nullptr && pressed->modifiers.control) {
      const auto key = static_cast<Key>(static_cast<std::size_t>(Key::A) + editing);
      const Modifiers modifiers = pressed->modifiers;
      for (const bool down : {true, false}) waiting_.emplace_back(KeyChange{key, down, modifiers});
    }
    waiting_.push_back(*input);
  }
}

bool Screen::takeInput() {
  receiveInput();
  widgets_.setEscaped(false);
  const std::vector<std::string> dropped = drops_.take();
  viewer_->openFiles(dropped);
  const bool any = display_.uncovered() || !waiting_.empty() || !dropped.empty();
  // ImGui 1.86 sees only the state at each frame, so a press or a release gets a frame to itself.
  for (bool first = true; !waiting_.empty(); first = false) {
    const Input input = waiting_.front();
    const bool change =
        std::holds_alternative<KeyChange>(input) || std::holds_alternative<ButtonChange>(input);
    const bool guiHasKeyboard = Gui::wantsKeyboard() || Gui::hasOpenList();
    const bool forGui = guiHasKeyboard || std::holds_alternative<ButtonChange>(input);
    if (change && forGui && !first) break;
    waiting_.pop_front();
    const bool closes = std::holds_alternative<CloseRequest>(input);
    const std::optional<Action> action = keyboard_.take(input);
    // A clicker must work even if a field was left with the keyboard.
    const bool presents = action == Action::ToggleFullScreen || action == Action::NextScene ||
                          action == Action::PreviousScene;
    if (closes || presents) widgets_.finishTyping(*viewer_);
    if (closes) viewer_->act(Action::Quit);
    if (action && (presents || !guiHasKeyboard)) viewer_->act(*action);
    if (action == Action::Dismiss && guiHasKeyboard) widgets_.setEscaped(true);
    gui_.take(input, keyboard_.modifiers());
    if (change && forGui) break;
  }
  return any;
}

void Screen::drawFrame(double seconds) {
  const ImageSize size{std::max(1, static_cast<int>(window_.getSize().x)),
                       std::max(1, static_cast<int>(window_.getSize().y))};
  const Layout layout = viewer_->layout(size);
  gui_.beginFrame(size, layout.density, themeNamed(*viewer_->lab().settings().theme), seconds);
  showPanels(*viewer_, widgets_, layout);
  if (host_->takeFileRequest()) chooser_.open();
  chooser_.show(*viewer_, widgets_.isEscaped());

  const std::vector<Pane>& panes = viewer_->compose(layout);
  window_.clear(toSfml(panes.front().picture.background));
  for (const Pane& pane : panes) painter_.paint(pane, layout.density);
  Gui::endFrame();
  window_.resetGLStates();
  window_.display();

  if (host_->takeFullScreenToggle()) display_.toggleFullScreen(handleOf(window_));
  if (const auto text = host_->takeClipboard()) sf::Clipboard::setString(fromUtf8(*text));
  if (const std::string title = viewer_->title(); title != title_) {
    title_ = title;
    window_.setTitle(fromUtf8(title));
  }
}

}  // namespace locus
