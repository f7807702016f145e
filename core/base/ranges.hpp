#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <vector>

namespace locus {

/// The index of the first item that equals `value`, or the number of items if none does.
template <class Range, class Value, class Projection = std::identity>
std::size_t indexIn(const Range& items, const Value& value, Projection projection = {}) {
  return static_cast<std::size_t>(
      std::distance(std::begin(items), std::ranges::find(items, value, projection)));
}

template <class Range, class Value, class Projection = std::identity>
bool contains(const Range& items, const Value& value, Projection projection = {}) {
  return std::ranges::find(items, value, projection) != std::end(items);
}

template <class Items, class Range = std::initializer_list<typename Items::value_type>>
void append(Items& items, const Range& more) {
  items.insert(items.end(), std::begin(more), std::end(more));
}

/// What `function` gives for each item.
template <class Range, class Function>
auto transformed(const Range& items, Function function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

}  // namespace locus
