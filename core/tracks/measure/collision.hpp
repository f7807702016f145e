#pragma once

#include <array>
#include <functional>

#include "core/math/angle.hpp"
#include "core/physics/table_path.hpp"
#include "core/tracks/recording.hpp"

namespace locus {

/// How balls move over a table: on air, as coins do, or as pool balls on cloth.
enum class TableMotion : std::uint8_t { Glide, Slide, Roll };

constexpr auto choiceNames(TableMotion /*type*/) {
  return std::to_array<std::string_view>({"glide", "slide", "roll"});
}

struct Estimate {
  double value = 0;
  double error = 0;  ///< One standard error.
};

/// One ball's fitted path through a hit.
struct BallPath {
  Motion arriving;  ///< Just before the hit.
  Vec2 accelerationBefore;
  TablePath leaving;
  Vec2 drift;  ///< A further acceleration after the hit, from drag or a table that is not level.

  [[nodiscard]] Motion at(double time) const {
    const double since = time - leaving.begins();
    if (since < 0) return arriving.after(since, accelerationBefore);
    const Motion free = leaving.at(time);
    return {free.position + drift * (since * since / 2), free.velocity + drift * since};
  }
};

struct BallAtHit {
  Vec2 position;
  Vec2 incoming;
  Vec2 outgoing;
};

/// Both balls at the moment of contact. The striker is the one that was faster.
struct HitState {
  double time = 0;
  BallAtHit striker;
  BallAtHit target;
  /// In a long contact the line of centres turns, so its mean direction is that of the impulse.
  bool isLong = false;

  [[nodiscard]] Vec2 closing() const { return striker.incoming - target.incoming; }
  [[nodiscard]] Vec2 parting() const { return target.outgoing - striker.outgoing; }
  [[nodiscard]] double distance() const { return length(target.position - striker.position); }
  /// The unit vector along the line of centres, from the striker to the target.
  [[nodiscard]] Vec2 normal() const {
    return unit(isLong ? closing() + parting() : target.position - striker.position);
  }
  [[nodiscard]] double restitution() const {
    return dot(parting(), normal()) / dot(closing(), normal());
  }
  [[nodiscard]] Angle separation() const { return angleBetween(striker.outgoing, target.outgoing); }
};

/// The marks of one ball on one side of a hit that its path explains.
struct FittedMarks {
  std::size_t count = 0;
  double nearTime = 0;
  double farTime = 0;
  bool isCutShort = false;  ///< Whether later marks leave the path, as at a wall or a launch.
  std::vector<double> strayTimes;  ///< Of marks within it that were left out.
};

struct FittedBall {
  std::size_t track = 0;  ///< Its place in the recording.
  BallPath path;
  FittedMarks before;
  FittedMarks after;
  std::vector<TrackPoint> marks;  ///< Those near the hit, with the time of any lost frame put back.
  /// In radians a second, anticlockwise. Nothing if the recording does not show the ball's turning.
  std::optional<Estimate> spinBefore = {};
  std::optional<Estimate> spinAfter = {};
};

struct Collision : HitState {
  std::array<FittedBall, 2> balls;  ///< The striker and the target.
  TableMotion motion{};
  Surface surface;
  bool stuck = false;
  bool isPushed = false;  ///< Whether the striker still gains speed as it comes.
  double duration =
      0;             ///< Between the last mark that was fitted before the hit and the first after.
  double noise = 0;  ///< Of one coordinate of a mark.
  std::optional<double> lostFrame;  ///< When.
  /// Another motion that the marks fit nearly as well, and what it gives.
  std::optional<std::pair<TableMotion, HitState>> rival;
  /// The state with each independent error of the fit in turn, at `deviationSize` standard errors.
  std::vector<HitState> deviations;
  static constexpr double deviationSize = 1e-3;

  /// Any quantity of the hit, with its standard error.
  [[nodiscard]] Estimate estimate(const std::function<double(const HitState&)>& quantity) const {
    const double value = quantity(*this);
    double variance = 0;
    for (const HitState& other : deviations) variance += square(quantity(other) - value);
    return {value, sqrt(variance) / deviationSize};
  }
};

}  // namespace locus
