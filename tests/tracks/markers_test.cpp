#include <random>

#include <fmt/format.h>

#include "core/tracks/read/markers/groups.hpp"
#include "core/tracks/read/markers/rigid_body.hpp"
#include "core/tracks/read/track.hpp"
#include "tests/support/given.hpp"

namespace locus::test {
namespace {

/// Two pucks of radius 30 mm that meet at time 0, as motion capture sees them.
struct Capture {
  std::vector<Vec2> markers;  ///< On each puck, from its centre.
  double spin = 8;
  bool sticks = false;
  double tilt = 0;  ///< Of the table about the x axis.
  bool hasStrays = false;

  static constexpr int frames = 200;
  static constexpr double rate = 200;
  static constexpr double hit = 0.3;

  [[nodiscard]] Pose pose(std::size_t puck, double time) const {
    const double t = time - hit;
    const Vec2 touching = puck == 0 ? Vec2{-30, 0} : Vec2{30, 0};
    const double ownSpin = puck == 0 ? spin : -spin;
    if (t < 0) return {time, touching + (puck == 0 ? Vec2{400, 200} : Vec2{}) * t, ownSpin * t};
    if (sticks) return {time, Vec2{200, 100} * t + turnedBy(touching, -3 * t), -3 * t};
    return {time, touching + (puck == 0 ? Vec2{40, 200} : Vec2{360, 0}) * t, ownSpin * t / 2};
  }

  [[nodiscard]] std::string text() const {
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, 0.03);
    std::string rows = fmt::format("NO_OF_MARKERS\t{}\nFREQUENCY\t{}\n",
                                   2 * markers.size() + (hasStrays ? 3 : 0), rate);
    const auto write = [&](Vec2 at) {
      for (const double part : {at.x, at.y * std::cos(tilt), at.y * std::sin(tilt)})
        rows += fmt::format("{:.3f}\t", part + noise(random));
    };
    for (int frame = 0; frame < frames; ++frame, rows += '\n') {
      for (std::size_t puck = 0; puck < 2; ++puck) {
        const Pose now = pose(puck, frame / rate);
        for (const Vec2 marker : markers) write(now.origin + turnedBy(marker, now.angle));
      }
      if (!hasStrays) continue;
      write({900, 900});
      write({-500 - 2.0 * frame, 700});
      rows += frame % 40 == 0 ? "5\t5\t800" : "0\t0\t0";
    }
    return rows;
  }

  void expectCentres(const ReadingHints& hints = {}) const {
    const Recording file = readTracks(text(), "f", hints);
    // Of the strays, the one that rests and the one that glides could be balls.
    ASSERT_EQ(file.tracks.size(), hasStrays ? 4 : 2);
    for (std::size_t puck = 0; puck < 2; ++puck) {
      const Track& track = file.tracks[puck];
      ASSERT_EQ(track.marks.size(), frames);
      ASSERT_EQ(track.angles.size(), frames);
      for (const auto& [time, position] : track.marks)
        ASSERT_LT(length(position - pose(puck, time).origin), 0.7) << puck << " at " << time;
      EXPECT_NEAR(track.angles.back().angle - track.angles.front().angle,
                  pose(puck, track.angles.back().time).angle - pose(puck, 0).angle, 0.02);
    }
  }
};

TEST(Markers, TheMotionShowsWhichMarkerIsTheCentre) {
  Capture{.markers = {{20, 0}, {0, 0}}}.expectCentres();
}

TEST(Markers, TheCentreNeedsNoMarker) {
  Capture{.markers = {{20, 0}, {0, 25}}}.expectCentres();
  Capture{.markers = {{3, 1}, {20, 0}, {0, 25}}}.expectCentres();
}

TEST(Markers, PucksThatStickKeepTheirOwnCentres) {
  Capture{.markers = {{20, 0}, {0, 0}}, .sticks = true}.expectCentres();
}

TEST(Markers, TheShapeServesWhereAPuckDoesNotTurn) {
  Capture{.markers = {{20, 0}, {0, 0}, {0, 21}}, .spin = 0}.expectCentres();
  Capture{.markers = {{20, 0}, {-10, 17.32}, {-10, -17.32}}, .spin = 0}.expectCentres();
}

TEST(Markers, ATiltedTableAndStraysChangeNothing) {
  Capture{.markers = {{20, 0}, {0, 0}}, .tilt = 0.5, .hasStrays = true}.expectCentres();
}

TEST(Markers, ASeldomMarkedBallIsNotJoinedToOneThatPassesIt) {
  // The slow ball is marked only in a few frames, in which the other is about equally far from it.
  Track slow;
  Track passing;
  for (int frame = 0; frame <= 200; ++frame) {
    const double time = frame / 50.0;
    passing.marks.push_back({time, {1, time - 2}});
    if (abs(frame - 100) <= 3) slow.marks.push_back({time, {0.01 * time, 0}});
  }
  EXPECT_FALSE(areOnOneBody(slow, passing));
  EXPECT_FALSE(areOnOneBody(passing, slow));
}

TEST(Markers, TheUserNamesTheCentresWhereNothingShowsThem) {
  const Capture still{.markers = {{20, 0}, {0, 0}}, .spin = 0};
  EXPECT_THAT(warningsIn(readTracks(still.text(), "f", {}).doubts),
              testing::Contains(HasSubstr("--pucks")));
  still.expectCentres({.pucks = "4,2"});
  EXPECT_THAT(refusal([&] { still.expectCentres({.pucks = "2,left"}); }), HasSubstr("'left'"));
}

}  // namespace
}  // namespace locus::test
