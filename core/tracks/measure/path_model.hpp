#pragma once

#include "core/tracks/measure/meetings.hpp"

namespace locus {

/// The numbers that describe two paths through a hit. Each ball has its own of the first twelve.
enum class Parameter : std::uint8_t {
  X,
  Y,
  IncomingX,
  IncomingY,
  OutgoingX,
  OutgoingY,
  // Accelerations beyond what the motion gives, along each path and across it.
  AlongBefore,
  AcrossBefore,
  AlongAfter,
  AcrossAfter,
  // How far the path after a long contact starts from where the path before it ends.
  ShiftX,
  ShiftY,
  Time,
  Slowing,       ///< Of a coin, or of a ball that rolls.
  Sliding,       ///< The logarithm of the cloth's friction over the usual one.
  Roll,          ///< The striker's forward spin as a fraction of rolling, less 1.
  SpinTransfer,  ///< The change in both balls' rolling along the line of centres.
};

/// Each parameter is a departure from the meeting's rough state, or from zero, in units of the
/// reach and the closing speed. So all are of order 1 or less, whatever the file's units.
class PathModel {
public:
  static constexpr std::size_t perBall = 12;
  static constexpr std::size_t size = 2 * perBall + 5;
  using Values = std::array<double, size>;

  /// Parameters that are kept or dropped together.
  struct Term {
    std::vector<std::size_t> parameters;
    bool isOptional = false;  ///< Whether it is dropped, and so zero, unless the marks show it.
  };

  enum class Extent : std::uint8_t { ThroughHit, BeforeHit };

  PathModel(const HitState& rough, TableMotion motion, double inertia,
            Extent extent = Extent::ThroughHit);

  static constexpr std::size_t indexOf(Parameter parameter, std::size_t ball = 0) {
    const auto place = static_cast<std::size_t>(parameter);
    return place < perBall ? place + ball * perBall : place + perBall;
  }
  static constexpr bool affects(std::size_t index, std::size_t ball) {
    return index >= 2 * perBall || index / perBall == ball;
  }

  [[nodiscard]] TableMotion motion() const { return motion_; }
  /// Those that this motion has. A long contact adds the shifts.
  [[nodiscard]] std::vector<Term> terms(bool isLong) const;
  [[nodiscard]] Values start() const;
  /// The standard deviation of what is expected of a parameter, about zero; infinity if nothing is.
  [[nodiscard]] static double spreadOf(std::size_t index);
  /// How many times the usual cost each of its parameters must explain.
  [[nodiscard]] static double costFactorOf(const Term& term);

  [[nodiscard]] Surface surface(const Values& values) const;
  [[nodiscard]] BallPath path(const Values& values, std::size_t ball) const;
  [[nodiscard]] HitState state(const Values& values) const;

  bool isFilmed = false;

private:
  HitState rough_;
  TableMotion motion_;
  Extent extent_;
  double inertia_;
  double reach_;
  double speed_;
};

}  // namespace locus
