#pragma once

#include <memory>
#include <utility>

namespace locus {

/// A value that is usually the default, or the same as in many other places. It takes only a
/// pointer, and its copies share one value until they are edited.
template <class T>
class Shared {
public:
  Shared() = default;
  explicit Shared(T value)
      : value_(value == T{} ? nullptr : std::make_shared<const T>(std::move(value))) {}

  const T& operator*() const { return value_ ? *value_ : standard; }
  const T* operator->() const { return &**this; }
  bool operator==(const Shared& other) const { return **this == *other; }

  /// Makes a private copy to change. The reference must not be used once this has been copied.
  T& edit() {
    const auto copy = std::make_shared<T>(**this);
    value_ = copy;
    return *copy;
  }

private:
  static inline const T standard{};
  std::shared_ptr<const T> value_;
};

}  // namespace locus
