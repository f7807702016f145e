#pragma once

#include <span>

#include "core/video/appearance.hpp"
#include "core/video/trace.hpp"

namespace locus {

/// A touch on a ball in one of the frames, in the background's pixels.
struct PointedPlace {
  std::size_t frame = 0;
  Vec2 place;
};

/// Follows balls by their appearance through a stretch of frames, forwards and backwards from
/// wherever each was first found, and on into the next stretch.
class Follower {
public:
  void follow(std::span<const AlignedFrame> frames, const Background& background,
              std::span<const PointedPlace> pointed);
  /// Refines the marks in the first `count` frames, and adds them to the traces through `toSteady`.
  /// The other frames begin the next stretch.
  void settle(std::size_t count, const Homography& toSteady);
  /// Where any ball was in the latest stretch, once for each frame in which it moved.
  [[nodiscard]] std::vector<SeenDisc> movingDiscs() const;
  /// Those that have ended, without any that are too short or never moved.
  std::vector<Trace> takeTraces() { return std::move(ended_); }

private:
  struct Ball {
    std::vector<std::optional<ImageOfBall>> marks;  ///< One for each frame.
    Trace trace = {};
    /// In radii, summed over the marks with a clear outline: from the best match to the centre of
    /// the outline.
    Vec2 offsets = {};
    double clearMarks = 0;
    bool isPointedAt = false;
  };
  struct Expectation;
  enum class Way : std::int8_t { Backwards = -1, Forwards = 1 };

  [[nodiscard]] TableView viewOf(std::size_t frame, const Ball* without = nullptr) const;
  [[nodiscard]] std::optional<Expectation> expectationOf(Ball& ball, std::size_t frame,
                                                         Way way) const;
  static void expectHits(std::vector<Expectation>& all);
  bool find(const Expectation& expected, std::size_t frame, double range);
  bool findOutline(const Expectation& expected, std::size_t frame);
  void step(std::size_t frame, Way way);
  void start(std::size_t frame, const SeenDisc& disc);
  [[nodiscard]] SeenDisc refined(Ball& ball, std::size_t frame);
  /// Adds the ball's mark in that frame, if it has one, to its trace.
  void record(Ball& ball, std::size_t frame, const Homography& toSteady);

  std::span<const AlignedFrame> frames_;
  const Background* background_ = nullptr;
  std::vector<Ball> balls_;
  std::vector<Trace> ended_;
};

}  // namespace locus
