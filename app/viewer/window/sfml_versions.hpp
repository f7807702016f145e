#pragma once

#include <optional>
#include <string_view>

#include <SFML/Graphics.hpp>

#include "app/viewer/input.hpp"

/// Everything that differs between SFML 2.5, 2.6 and 3.
namespace locus {

Key keyOf(sf::Keyboard::Key code);

/// SFML's own conversion would go by the locale.
inline sf::String fromUtf8(std::string_view text) {
  return sf::String::fromUtf8(text.begin(), text.end());
}

template <class KeyEvent>
KeyChange keyChange(const KeyEvent& event, bool down) {
  return {keyOf(event.code), down, {event.control, event.shift, event.alt || event.system}};
}

#if SFML_VERSION_MAJOR >= 3

inline sf::WindowHandle handleOf(const sf::Window& window) {
  return window.getNativeHandle();
}
inline sf::VideoMode videoMode(sf::Vector2u size) {
  return sf::VideoMode(size);
}
inline sf::Vector2u desktopSize() {
  return sf::VideoMode::getDesktopMode().size;
}
inline sf::Vector2f cornerOf(const auto& rect) {
  return sf::Vector2f(rect.position);
}
inline sf::Vector2f extentOf(const auto& rect) {
  return sf::Vector2f(rect.size);
}
inline bool resize(sf::Texture& texture, sf::Vector2u size) {
  return texture.resize(size);
}
inline bool loadFont(sf::Font& font, std::string_view bytes) {
  return font.openFromMemory(bytes.data(), bytes.size());
}

inline std::optional<Input> nextInput(sf::Window& window) {
  using E = sf::Event;
  const std::optional<E> event = window.pollEvent();
  if (!event) return std::nullopt;
  constexpr auto left = sf::Mouse::Button::Left;
  if (event->is<E::Closed>()) return CloseRequest{};
  if (event->is<E::FocusLost>()) return FocusLost{};
  if (const auto* e = event->getIf<E::KeyPressed>()) return keyChange(*e, true);
  if (const auto* e = event->getIf<E::KeyReleased>()) return keyChange(*e, false);
  if (const auto* e = event->getIf<E::TextEntered>()) return Typed{e->unicode};
  if (const auto* e = event->getIf<E::MouseMoved>()) {
    return PointerMove{{1.0 * e->position.x, 1.0 * e->position.y}};
  }
  if (const auto* e = event->getIf<E::MouseButtonPressed>(); e && e->button == left)
    return ButtonChange{true};
  if (const auto* e = event->getIf<E::MouseButtonReleased>(); e && e->button == left)
    return ButtonChange{false};
  if (const auto* e = event->getIf<E::MouseWheelScrolled>();
      e && e->wheel == sf::Mouse::Wheel::Vertical)
    return Scroll{e->delta};
  return RedrawNeeded{};
}

#else

inline sf::WindowHandle handleOf(const sf::Window& window) {
  return window.getSystemHandle();
}
inline sf::VideoMode videoMode(sf::Vector2u size) {
  return {size.x, size.y};
}
inline sf::Vector2u desktopSize() {
  return {sf::VideoMode::getDesktopMode().width, sf::VideoMode::getDesktopMode().height};
}
inline sf::Vector2f cornerOf(const auto& rect) {
  return sf::Vector2f(sf::Vector2(rect.left, rect.top));
}
inline sf::Vector2f extentOf(const auto& rect) {
  return sf::Vector2f(sf::Vector2(rect.width, rect.height));
}
inline bool resize(sf::Texture& texture, sf::Vector2u size) {
  return texture.create(size.x, size.y);
}
inline bool loadFont(sf::Font& font, std::string_view bytes) {
  return font.loadFromMemory(bytes.data(), bytes.size());
}

inline std::optional<Input> nextInput(sf::Window& window) {
  using E = sf::Event;
  E e{};
  if (!window.pollEvent(e)) return std::nullopt;
  if (e.type == E::Closed) return CloseRequest{};
  if (e.type == E::LostFocus) return FocusLost{};
  if (e.type == E::KeyPressed || e.type == E::KeyReleased)
    return keyChange(e.key, e.type == E::KeyPressed);
  if (e.type == E::TextEntered) return Typed{e.text.unicode};
  if (e.type == E::MouseMoved) return PointerMove{{1.0 * e.mouseMove.x, 1.0 * e.mouseMove.y}};
  if ((e.type == E::MouseButtonPressed || e.type == E::MouseButtonReleased) &&
      e.mouseButton.button == sf::Mouse::Left) {
    return ButtonChange{e.type == E::MouseButtonPressed};
  }
  if (e.type == E::MouseWheelScrolled && e.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
    return Scroll{e.mouseWheelScroll.delta};
  return RedrawNeeded{};
}

#endif

}  // namespace locus
