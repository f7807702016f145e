#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>

namespace locus {

/// A choice is a type whose values users pick by name: a variant of structs that each have a
/// `name`, or an enum with a `choiceNames` overload beside it, in the order of its values.
template <class... Options>
constexpr auto choiceNames(const std::variant<Options...>& /*type*/) {
  return std::array<std::string_view, sizeof...(Options)>{Options::name...};
}

template <class T>
concept Choice = requires(T value) { choiceNames(value); };

template <Choice T>
constexpr std::size_t indexOf(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return static_cast<std::size_t>(value);
  } else {
    return value.index();
  }
}

template <Choice T>
constexpr std::string_view nameOf(const T& value) {
  return choiceNames(value).at(indexOf(value));
}

template <class... Options>
constexpr auto allChoices(const std::variant<Options...>& /*type*/) {
  return std::array<std::variant<Options...>, sizeof...(Options)>{Options{}...};
}

template <Choice T>
  requires std::is_enum_v<T>
constexpr auto allChoices(T /*type*/) {
  std::array<T, choiceNames(T{}).size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<T>(i);
  return values;
}

template <Choice T>
constexpr std::optional<T> choiceCalled(std::string_view name) {
  for (const T& option : allChoices(T{})) {
    if (nameOf(option) == name) return option;
  }
  return std::nullopt;
}

}  // namespace locus
