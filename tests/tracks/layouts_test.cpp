#include <numbers>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/read_file.hpp"
#include "core/tracks/read/track.hpp"
#include "tests/support/given.hpp"

namespace locus::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

std::string recorded(const std::string& name) {
  return readFile(LOCUS_SOURCE_DIR "/tests/tracks/recordings/" + name, limits::trackBytes);
}

std::vector<double> marksIn(const std::string& text, const ReadingHints& hints = {}) {
  std::vector<double> numbers;
  for (const Track& track : readTracks(text, "f", hints).tracks) {
    for (const auto& [time, position] : track.marks)
      numbers.insert(numbers.end(), {time, position.x, position.y});
  }
  return numbers;
}

TEST(Layouts, EachProgramsExportShowsTheSameHit) {
  for (const char* name :
       {"capstone.csv", "kinovea.txt", "kinovea-timecode.txt", "numbers-in-headings.txt",
        "one-row-per-puck.csv", "qualisys-no-headings.tsv", "repeated-time.csv",
        "tracker-hebrew.txt", "tracker-swedish.txt", "tracker-ukrainian.txt", "workbook.xlsx",
        "workbook.ods"}) {
    const Recording file = readTracks(recorded(name), name, {});
    ASSERT_EQ(file.tracks.size(), 2) << name;
    std::array<Vec2, 2> leaving;
    for (std::size_t i = 0; i < 2; ++i) {
      const std::vector<TrackPoint>& marks = file.tracks[i].marks;
      leaving.at(i) = unit(marks.back().position - marks.at(marks.size() - 8).position);
      EXPECT_NEAR(marks.at(1).time, std::string_view(name).ends_with(".tsv") ? 0.01 : 0.02, 1e-9)
          << name;
    }
    EXPECT_NEAR(std::acos(dot(leaving[0], leaving[1])) * 180 / std::numbers::pi, 81.87, 0.3)
        << name;
  }
}

TEST(Layouts, TablesOfEveryShapeGiveTheSameMarks) {
  for (const char* text : {
           "t,colour,x,y\n0,red,1,2\n0,blue,5,6\n0.5,blue,7,8\n0.5,red,3,4\n",
           "id,t,x,y\n1,0,1,2\n1,0.5,3,4\n2,0,5,6\n2,0.5,7,8\n",
           "Vernier Format 2\nshot.cmbl 3/4/2025 10:15:00 .\nVideo Analysis\n"
           "Time\tX\tY\tX Velocity\tY Velocity\tX 2\tY 2\nt\tx\ty\tVx\tVy\tx2\ty2\n"
           "s\tm\tm\tm/s\tm/s\tm\tm\n\n0\t1\t2\t9\t9\t5\t6\n0.5\t3\t4\t9\t9\t7\t8\n",
           "Latest: Time (s),Latest: X (m),Latest: Y (m),Latest: X Velocity (m/s),Latest: X 2 (m),"
           "Latest: Y 2 (m)\n0,1,2,9,5,6\n0.5,3,4,9,7,8\n",
           "t\tx\ty\tx\ty\n٠\t١\t٢\t٥\t٦\n٥٫٠اس\u061C-١\t٣\t٤\t٧\t٨\n",
           "t,x,y,x,y\n0,0×10^0,1,0×10^0,2,0×10^0,5,0×10^0,6,0×10^0\n"
           "5,0×10^−1,3,0×10^0,4,0×10^0,7,0×10^0,8,0×10^0\n",
           "NO_OF_MARKERS\t2\nFREQUENCY\t2\n1\t2\t9\t5\t6\t9\n3\t4\t9\t7\t8\t9\n0\t0\t0\t0\t0\t0\n",
       }) {
    std::vector<double> marks;
    EXPECT_EQ(refusal([&] { marks = marksIn(text); }), "") << text;
    EXPECT_THAT(marks, ElementsAre(0, 1, 2, 0.5, 3, 4, 0, 5, 6, 0.5, 7, 8)) << text;
  }
}

TEST(Layouts, EachPuckMayHaveABlockOfItsOwn) {
  std::string block = "Track\nx,y,t\n";
  for (int i = 0; i < 8; ++i) block += fmt::format("{},2,0:00:00:0{}\n", i, i);
  const Recording file = readTracks(block + "\n" + block, "f", {});
  ASSERT_EQ(file.tracks.size(), 2);
  for (const Track& track : file.tracks) EXPECT_EQ(track.marks.at(7).time, 0.07);
  EXPECT_THAT(file.warnings, IsEmpty());
}

TEST(Layouts, GlidersNeedNoY) {
  for (const std::string headings :
       {"t,x1,x2,v1", "t,xA,xB,vA", "Time (s),Position 1 (m),Position 2 (m),Velocity 1 (m/s)"}) {
    EXPECT_THAT(marksIn(headings + "\n0,1,2,9\n"), ElementsAre(0, 1, 0, 0, 2, 0)) << headings;
  }
  EXPECT_EQ(readTracks(recorded("air-track.csv"), "f", {}).lengthUnit, "m");
}

TEST(Layouts, ATrackerProjectIsReadInItsOwnAxesAndClip) {
  EXPECT_THAT(marksIn(recorded("project.trk")),
              Pointwise(DoubleNear(1e-12), {0.5, 1.0, 0.0, 0.54, 3.0, 2.0, 0.54, 0.0, -3.0}));
  EXPECT_EQ(readTracks(recorded("project.trk"), "f", {}).lengthUnit, "cm");
}

TEST(Layouts, APucksOwnAngleBecomesUnwrappedRadians) {
  const auto turnIn = [](const std::string& heading, const auto& angleAt) {
    std::string text = "t,x1,y1," + heading + "\n";
    for (int i = 0; i <= 100; ++i)
      text += fmt::format("{},{},1,{}\n", i / 50.0, i / 50.0, angleAt(i / 50.0));
    const std::vector<AnglePoint> angles = readTracks(text, "f", {}).tracks.at(0).angles;
    return angles.empty() ? 0 : angles.back().angle - angles.front().angle;
  };
  const double pi = std::numbers::pi;
  const auto degrees = [&](double t) { return -5 * t * 180 / pi; };
  EXPECT_NEAR(turnIn("theta1", [&](double t) { return std::remainder(-5 * t, 2 * pi); }), -10,
              1e-9);
  EXPECT_NEAR(turnIn("ang_1", [](double t) { return -5 * t; }), -10, 1e-9);
  EXPECT_NEAR(turnIn("rotation", [&](double t) { return std::fmod(degrees(t), 360); }), -10, 1e-9);
  EXPECT_NEAR(turnIn("angle", degrees), -10, 1e-9);
  EXPECT_NEAR(turnIn("Angle 1 (°)", degrees), -10, 1e-9);
  EXPECT_EQ(turnIn("θ_{r}", degrees), 0);
  EXPECT_EQ(turnIn("θ", [](double t) { return std::atan2(1, t); }), 0);
}

std::vector<std::string> namesIn(const Recording& file) {
  std::vector<std::string> names(file.tracks.size());
  std::ranges::transform(file.tracks, names.begin(), [](const Track& track) {
    return fmt::format("{}/{}", track.name, track.run);
  });
  return names;
}

TEST(Layouts, EveryClockComesOutInSeconds) {
  // Each holds two balls in 40 frames, at 30 frames a second.
  for (const std::string name :
       {"excel-time-cells.xlsx", "kinovea-frames.xlsx", "kinovea-microseconds.xlsx",
        "kinovea-milliseconds.txt", "kinovea-with-line.txt"}) {
    const Recording file = readTracks(recorded(name), name, {.fps = 30});
    ASSERT_EQ(file.tracks.size(), 2) << name;
    for (const Track& track : file.tracks) EXPECT_NEAR(track.marks.at(39).time, 1.3, 1e-6) << name;
  }
  EXPECT_THAT(refusal([] { marksIn(recorded("kinovea-frames.xlsx")); }), HasSubstr("--fps 30"));
}

TEST(Layouts, EveryBallAndRunIsRead) {
  const auto names = [](const std::string& text, const ReadingHints& hints = {}) {
    return namesIn(readTracks(text, "f", hints));
  };
  const std::string balls = recorded("three-balls.csv");
  EXPECT_THAT(names(balls), ElementsAre("white/0", "yellow/0", "red/0"));
  EXPECT_THAT(names(balls, {.pucks = "RED,1"}), ElementsAre("white/0", "red/0"));
  EXPECT_THAT(refusal([&] { names(balls, {.pucks = "red,blue"}); }),
              HasSubstr("--pucks white,yellow"));
  EXPECT_THAT(
      names(recorded("three-runs.csv")),
      ElementsAre("run 1/0", "run 1: 2/0", "run 2/1", "run 2: 2/1", "run 3/2", "run 3: 2/2"));
  const std::string block =
      "t,xa,ya,xb,yb\n0,1,2,3,4\n0.1,1,2,3,4\n0.2,1,2,3,4\n0.3,1,2,3,4\n0.4,1,2,3,4\n0.5,1,2,3,4\n";
  EXPECT_THAT(names(block + block),
              ElementsAre("a of run 1/0", "b of run 1/0", "a of run 2/1", "b of run 2/1"));
  EXPECT_THAT(names(recorded("many-columns.csv"), {.timeUnit = TimeUnit::Milliseconds}),
              ElementsAre("r_blue/0", "r_pink/0"));
}

TEST(Layouts, TheMotionShowsWhatIsNoBall) {
  // Equal balls meet at 0.4 s. A third rests, and the rest are a velocity, pixels, the centre of
  // mass and a speck.
  std::string text = "t,x1,y1,x2,y2,x3,y3,x4,y4,x5,y5,x6,y6,x7,y7\n";
  for (int i = 0; i < 40; ++i) {
    const double t = (i - 20) / 50.0;
    const Vec2 velocity = t < 0 ? Vec2{1, 0} : Vec2{0.5, 0.5};
    const Vec2 striker = Vec2{2, 1} + velocity * t;
    const Vec2 target = Vec2{2.05, 0.95} + Vec2{0.5, -0.5} * std::max(t, 0.0);
    text += fmt::format("{}", i / 50.0);
    for (const Vec2 at :
         {striker, target, Vec2{3, 3}, velocity, Vec2{800 * target.x, 900 - 800 * target.y},
          (striker + target) / 2, Vec2{std::sin(i * i), std::cos(i * i * i)}})
      text += fmt::format(",{},{}", at.x, at.y);
    text += '\n';
  }
  const Recording file = readTracks(text, "f", {});
  EXPECT_THAT(namesIn(file), ElementsAre("1/0", "2/0", "3/0"));
  EXPECT_EQ(file.names.size(), 7);
}

TEST(Layouts, MotionCaptureGivesCentresAndAngles) {
  for (const std::string name : {"bare-markers.tsv", "qualisys-6dof.tsv"}) {
    const Recording file = readTracks(recorded(name), name, {});
    ASSERT_EQ(file.tracks.size(), 2) << name;
    for (const Track& track : file.tracks) EXPECT_EQ(track.angles.size(), track.marks.size());
  }
  const Recording body = readTracks(
      "NO_OF_BODIES\t1\nFREQUENCY\t2\nDATA_INCLUDED\t6D\n1\t2\t3\t0\t0\t90\t0\t0\t1\t0\t-"
      "1\t0\t0\t0\t0\t1\n",
      "f", {});
  EXPECT_DOUBLE_EQ(body.tracks.at(0).angles.at(0).angle, std::numbers::pi / 2);
}

TEST(Layouts, ATrackerProjectGivesItsMasses) {
  const Recording file = readTracks(recorded("tracker-masses.trk"), "f", {});
  EXPECT_EQ(file.tracks.at(0).mass, 0.05);
  EXPECT_EQ(file.tracks.at(1).mass, 0.1);
  EXPECT_EQ(file.massUnit, "kg");
}

TEST(Layouts, WrittenTracksAreReadBackAsTheyAre) {
  // Three balls move side by side without turning, as markers on one body would.
  std::string text = "t,ball,x,y,radius,angle (rad),mass,run\n";
  for (int ball = 0; ball < 4; ++ball) {
    for (int i = 0; i < 20; ++i)
      text += fmt::format("{},Ball {},{},{},0.25,0,{},{}\n", i / 30.0, ball, i / 3.0, ball,
                          ball + 1, ball / 3 + 1);
  }
  const Recording file = readTracks(text, "f", {});
  ASSERT_THAT(namesIn(file), ElementsAre("Ball 0/0", "Ball 1/0", "Ball 2/0", "Ball 3/1"));
  const Track& last = file.tracks.back();
  EXPECT_EQ(last.marks.at(19).time, 19 / 30.0);
  EXPECT_EQ(last.marks.at(19).position, (Vec2{19 / 3.0, 3}));
  EXPECT_EQ(last.angles.size(), 20);
  EXPECT_EQ(last.radius, 0.25);
  EXPECT_EQ(last.mass, 4);
  EXPECT_THAT(file.warnings, IsEmpty());
}

TEST(Layouts, WhatCannotBeReadSaysWhy) {
  for (const auto& [text, cause] : std::vector<std::array<std::string, 2>>{
           {std::string("\0\0\0 ftypisom", 12), "a video under another name"},
           {recorded("workbook.xlsx").substr(0, 2000), "damaged"},
           {recorded("project.trk").substr(0, 900), "damaged"},
           {"<?xml version=\"1.0\"?><svg/>", "not a Tracker project"},
           {"NO_OF_MARKERS\t1\n1\t2\t3\n", "--fps"},
           {"NO_OF_MARKERS\t1\nFREQUENCY\t9\n1\t2\t3\n1\toops\t3\n", "f:4: 'oops'"},
           {"#Kinovea Trajectory data export\n0 1 2\n1 3 4\n2 5 6\n3 7 8\n4 9 9\n", "--fps"}}) {
    EXPECT_THAT(refusal([&, file = text] { marksIn(file); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace locus::test
