#pragma once

#include <cstddef>
#include <vector>

namespace locus {

/// Makes room for `count` items, with an eighth to spare. A vector that grows by itself doubles,
/// which wastes too much in the lists of millions of balls.
template <class T>
void reserveSparingly(std::vector<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(count + count / 8);
}

}  // namespace locus
