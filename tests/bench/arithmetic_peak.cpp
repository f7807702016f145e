// The least time that the sweep's kernel could take. Its operations are counted by running the same
// templates on a number type that counts, and the processor's rates come from loops that do nothing
// else.

#include <array>

#include "core/physics/pair/kernel.hpp"
#include "core/physics/pair/regularised_contact.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/shot/encounters/soft_contact.hpp"
#include "core/shot/touch.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"

namespace locus::bench {
namespace {

/// Counts, or seconds for each one.
struct Operations {
  double sumsAndProducts = 0;
  double quotients = 0;
  double roots = 0;
};

Operations counts;

struct Counted {
  double value;

  Counted(double from = 0) : value(from) {}

  static Counted by(double Operations::* kind, double value) {
    ++(counts.*kind);
    return value;
  }
  friend Counted operator+(Counted a, Counted b) {
    return by(&Operations::sumsAndProducts, a.value + b.value);
  }
  friend Counted operator-(Counted a, Counted b) {
    return by(&Operations::sumsAndProducts, a.value - b.value);
  }
  friend Counted operator*(Counted a, Counted b) {
    return by(&Operations::sumsAndProducts, a.value * b.value);
  }
  friend Counted operator/(Counted a, Counted b) {
    return by(&Operations::quotients, a.value / b.value);
  }
  friend Counted sqrt(Counted a) { return by(&Operations::roots, std::sqrt(a.value)); }
  friend Counted operator-(Counted a) { return -a.value; }
  friend Counted abs(Counted a) { return std::abs(a.value); }
  friend bool operator<(Counted a, Counted b) { return a.value < b.value; }
  friend bool operator>(Counted a, Counted b) { return b < a; }
  friend Counted select(bool condition, Counted yes, Counted no) { return condition ? yes : no; }
};

using TwoLanes [[gnu::vector_size(16)]] = double;
using FourLanes [[gnu::vector_size(32)]] = double;
using EightLanes [[gnu::vector_size(64)]] = double;

/// As many independent registers of each kind of operation as fit, so that none waits for a result.
constexpr std::size_t registers = 7;
constexpr int repeats = 1'000'000;
volatile double nearOne = 1 + 1e-12;  // The compiler must not work the loops out.

/// Seconds for one lane of one call of `operation`, which has two registers to work on.
template <class Register, class Operation>
[[gnu::always_inline]] inline double secondsEach(const Operation& operation) {
  constexpr std::size_t width = sizeof(Register) / sizeof(double);
  const Register operand = Register{} + nearOne;
  double best = infinity;
  for (int attempt = 0; attempt < 5; ++attempt) {
    struct Two {
      Register first, second;
    };
    std::array<Two, registers> values{};
    for (Two& two : values) two = {operand * nearOne, operand * nearOne};
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; ++i) {
#pragma GCC unroll 8
      for (Two& two : values) operation(two.first, two.second, operand);
    }
    Register sum{};
    for (const Two& two : values) sum += two.first + two.second;
    for (std::size_t lane = 0; lane < width; ++lane) [[maybe_unused]]
      const volatile double kept = sum[lane];
    best = lesser(best,
                  std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best / (repeats * registers * width);
}

template <class Register>
Operations leastSeconds() {
  return {secondsEach<Register>([](auto& sum, auto& product, const auto& by) {
            sum += by;
            product *= by;
          }) / 2,
          secondsEach<Register>([](auto& value, auto&, const auto& by) { value /= by; }),
          secondsEach<Register>([](auto& value, auto&, const auto& by) {
            value += by;
            for (std::size_t lane = 0; lane < sizeof(value) / sizeof(double); ++lane)
              value[lane] = std::sqrt(value[lane]);
          })};
}

#ifdef __x86_64__
[[gnu::target("avx512f"), gnu::flatten]] Operations withAvx512() {
  return leastSeconds<EightLanes>();
}
[[gnu::target("avx2"), gnu::flatten]] Operations withAvx2() {
  return leastSeconds<FourLanes>();
}
#endif

Operations atWidestLanes() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return withAvx512();
  if (__builtin_cpu_supports("avx2")) return withAvx2();
#endif
  return leastSeconds<TwoLanes>();
}

}  // namespace

void compareKernelWithPeak() {
  constexpr std::size_t batches = 2000;
  constexpr double shots = batches * ContactBatch::size;
  Warnings ignored;
  const Setup setup = makeSweep(defaultSettings(), Purpose::Table, ignored).setup;
  std::vector<ContactBatch> all(
      batches, {.law = Spring{}, .integrator = Precise{}, .parameters = pairParametersOf(setup)});
  double shot = 0;
  for (ContactBatch& batch : all) {
    for (std::size_t i = 0; i < ContactBatch::size; ++i) {
      const Vec2 arrival = firstTouch(setup, setup.reach() * shot++ / shots).value().arrival;
      batch.arrivalX[i] = arrival.x;
      batch.arrivalY[i] = arrival.y;
      integrate(Precise{},
                ContactEquations<Spring, Counted>{batch.parameters, {arrival.x, arrival.y}},
                Counted{});
    }
  }
  const double seconds = secondsOf([&] { std::ranges::for_each(all, widestKernel()); });
  const Operations each = atWidestLanes();
  fmt::print(
      "  the kernel alone: {:.0f} ns a shot, for {:.0f} sums and products, {:.0f} quotients and "
      "{:.0f} roots\n",
      1e9 * seconds / shots, counts.sumsAndProducts / shots, counts.quotients / shots,
      counts.roots / shots);
  result("share of the peak rate of sums and products",
         counts.sumsAndProducts * each.sumsAndProducts / seconds, "none");
  result("share of the peak rate of quotients and roots",
         (counts.quotients * each.quotients + counts.roots * each.roots) / seconds, "none");
}

}  // namespace locus::bench
