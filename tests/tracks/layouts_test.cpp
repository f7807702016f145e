#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/read_file.hpp"
#include "core/tracks/measure/measurement.hpp"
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
    const Measurement shot = measure(readTracks(recorded(name), name, {}), name, {});
    EXPECT_NEAR(shot.separation.value().angle.degrees(), 81.87, 0.3) << name;
    EXPECT_NEAR(shot.restitution, 0.8, 0.02) << name;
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

TEST(Layouts, WhatCannotBeReadSaysWhy) {
  for (const auto& [text, cause] : std::vector<std::array<std::string, 2>>{
           {std::string("\0\0\0 ftypisom", 12), "Tracker"},
           {recorded("workbook.xlsx").substr(0, 2000), "damaged"},
           {recorded("project.trk").substr(0, 900), "damaged"},
           {"<?xml version=\"1.0\"?><svg/>", "not a Tracker project"},
           {"NO_OF_MARKERS\t1\n1\t2\t3\n", "--fps"},
           {"NO_OF_MARKERS\t1\nFREQUENCY\t9\n1\t2\t3\n1\toops\t3\n", "f:4: 'oops'"},
           {"#Kinovea Trajectory data export\n0 1 2\n1 3 4\n", "--fps"},
           {"t,x Run #1,y Run #1,x Run #2,y Run #2,x Run #3,y Run #3\n0,1,2,3,4,5,6\n", "runs"}}) {
    EXPECT_THAT(refusal([&, file = text] { marksIn(file); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace locus::test
