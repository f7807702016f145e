#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include <xsimd/xsimd.hpp>

#include "core/math/real.hpp"

namespace locus {

/// `Count` vector registers of doubles that act as one number; see real.hpp. Several registers
/// are kept in flight to hide the latency of square roots and divisions. Only correctly rounded
/// operations are offered, so every lane gives the bits that a `double` would.
template <class Arch, std::size_t Count>
class Lanes {
  using Register = xsimd::batch<double, Arch>;
  using Flags = xsimd::batch_bool<double, Arch>;

  template <class Make>
  static auto each(const Make& make) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::array{make(I)...};
    }(std::make_index_sequence<Count>{});
  }

  template <class Make>
  static Lanes from(const Make& make) {
    return Lanes(each(make));
  }

  explicit Lanes(const std::array<Register, Count>& parts) : parts_(parts) {}

  std::array<Register, Count> parts_;

public:
  static constexpr std::size_t width = Count * Register::size;

  struct Mask {
    std::array<Flags, Count> parts;

    Mask operator||(const Mask& other) const {
      return {each([&](std::size_t i) { return parts[i] || other.parts[i]; })};
    }
    Mask operator&&(const Mask& other) const {
      return {each([&](std::size_t i) { return parts[i] && other.parts[i]; })};
    }
    Mask operator!() const {
      return {each([&](std::size_t i) { return !parts[i]; })};
    }
    friend bool any(const Mask& mask) {
      Flags merged = mask.parts[0];
      for (const Flags& part : mask.parts) merged = merged || part;
      return xsimd::any(merged);
    }
  };

  /// Implicit, so that constants read the same in generic code as in scalar code.
  Lanes(double value = 0) : parts_(each([&](std::size_t) { return Register(value); })) {}

  static Lanes load(const double* source) {
    return from(
        [&](std::size_t i) { return Register::load_unaligned(source + i * Register::size); });
  }

  template <class ValueOf>
  static Lanes gather(const ValueOf& valueOf) {
    return from([&](std::size_t i) {
      return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
        const std::array values{valueOf(i * Register::size + Lane)...};
        return Register::load_unaligned(values.data());
      }(std::make_index_sequence<Register::size>{});
    });
  }

  void store(double* target) const {
    for (std::size_t i = 0; i < Count; ++i) parts_[i].store_unaligned(target + i * Register::size);
  }

  friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return from([&](std::size_t i) { return a.parts_[i] + b.parts_[i]; });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return from([&](std::size_t i) { return a.parts_[i] - b.parts_[i]; });
  }
  friend Lanes operator*(const Lanes& a, const Lanes& b) {
    return from([&](std::size_t i) { return a.parts_[i] * b.parts_[i]; });
  }
  friend Lanes operator/(const Lanes& a, const Lanes& b) {
    return from([&](std::size_t i) { return a.parts_[i] / b.parts_[i]; });
  }
  friend Lanes operator-(const Lanes& a) {
    return from([&](std::size_t i) { return -a.parts_[i]; });
  }
  friend Lanes sqrt(const Lanes& a) {
    return from([&](std::size_t i) { return xsimd::sqrt(a.parts_[i]); });
  }
  friend Lanes abs(const Lanes& a) {
    return from([&](std::size_t i) { return xsimd::abs(a.parts_[i]); });
  }
  friend Mask operator<(const Lanes& a, const Lanes& b) {
    return {each([&](std::size_t i) { return a.parts_[i] < b.parts_[i]; })};
  }
  friend Mask operator>(const Lanes& a, const Lanes& b) { return b < a; }
  friend Lanes select(const Mask& mask, const Lanes& yes, const Lanes& no) {
    return from(
        [&](std::size_t i) { return xsimd::select(mask.parts[i], yes.parts_[i], no.parts_[i]); });
  }
};

}  // namespace locus
