#include <nlohmann/json.hpp>

#include "core/base/unicode.hpp"
#include "tests/support/given.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string utf16(const std::string& text) {
  std::string bytes = "\xFF\xFE";
  for (const char32_t letter : codePoints(text))
    bytes += {static_cast<char>(letter), static_cast<char>(letter >> 8U)};
  return bytes;
}

std::vector<double> numbersOf(const std::string& text, const ReadingHints& hints = {}) {
  std::vector<double> numbers;
  for (const Track& track : readTracks(text, "f", hints).tracks) {
    for (const auto& [time, position] : track.marks)
      numbers.insert(numbers.end(), {time, position.x, position.y});
  }
  return numbers;
}

TEST(Tracks, AnAirTracksHeadingsAreReadInEveryLanguage) {
  const std::string rows = "0,1,5,2\n0.1,2,5,2\n0.2,3,5,2\n";
  for (const char* headings :
       {"Tiempo (s),Posición 1 (m),Posición 2 (m),Velocidad 1",
        "TEMPO (s),POSIÇÃO A (m),POSIÇÃO B (m),Velocidade",
        "时间 (s),滑块1位置 (m),滑块2位置 (m),速度", "Tiempo,Posici\xF3n 1,Posici\xF3n 2,v"})
    EXPECT_EQ(numbersOf(headings + ("\n" + rows)),
              numbersOf("Time (s),Position 1 (m),Position 2 (m),v\n" + rows))
        << headings;
}

TEST(Tracks, AGivenFrameRateOverridesAProjectsOwn) {
  const std::string project =
      contents(LOCUS_SOURCE_DIR "/tests/tracks/recordings/tracker-masses.trk");
  const std::vector<TrackPoint> marks = readTracks(project, "f", {.fps = 240}).tracks[0].marks;
  EXPECT_NEAR(marks[1].time - marks[0].time, 1.0 / 240, 1e-12);
}

TEST(Tracks, AFileAsPeopleSaveItReadsAsACleanOne) {
  const std::string rows =
      "0.0E0,-1.5E0,2.0E0,,\n5.0E-1,1.5E0,2.5E0,3.5E0,4.5E0\n1.0E0,,,3.0E0,-4.0E0\n";
  const std::vector<double> expected{0, -1.5, 2, 0.5, 1.5, 2.5, 0.5, 3.5, 4.5, 1, 3, -4};
  const std::string clean = "t,x1,y1,x2,y2\n" + rows;
  const std::string tracker = "#multi:\n,mass A,,mass B,,\nt,x,y,x,y,\n" + rows;
  const std::string european = replaced(replaced(clean, ",", ";"), ".", ",");
  for (const std::string& text : std::vector<std::string>{
           rows,
           clean,
           tracker,
           european,
           replaced(tracker, ",", "\t"),
           replaced(tracker, ",", " "),
           replaced(tracker, ".", ","),
           replaced(replaced(tracker, ",", " "), ".", ","),
           replaced(clean, ",", ", "),
           "\xEF\xBB\xBF" + clean,
           utf16(european),
           "Versuch f\xFCr 2 Pucks\n\n" + european,
           replaced(clean, "\n", "\r\n"),
           replaced(clean, "\n", "\r"),
           replaced(clean, "\n", ",\n\n,,,,\n"),
           replaced(clean, "-", "\u2212"),
           "Run,3,2024\nTime (s),X_A [m],Y_A [m],X_B [m],Y_B [m]\n" + rows,
           "time,ax,ay,bx,by\ns,m,m,m,m\n" + rows,
           "# t,striker x,striker y,target x,target y\n" + rows,
           "\"" + replaced(replaced(replaced(clean, ",", "\",\""), "\n", "\"\n\""), ".", ",") +
               "\"",
           "t x1 y1 x2 y2\n 0  -1.5  2  NaN  NaN\n .5  1.5  2.5  3.5  4.5\n 1  NaN  NaN  3  -4\n",
           "n,y2 (cm),x2 (cm),t (ms),x1 (m),y1 (m),vx1,vy1,note\n1,,,0,-1.5,2,9,9,a\n"
           "2,450,350,500,1.5,2.5,9,9,b\n3,-400,300,1000,,,9,9,c\n"}) {
    std::vector<double> numbers;
    EXPECT_EQ(refusal([&] { numbers = numbersOf(text); }), "") << text;
    if (text.starts_with("n,")) {  // The puck that comes first sets the unit.
      EXPECT_THAT(numbers, ElementsAre(0.5, 350, 450, 1, 300, -400, 0, -150, 200, 0.5, 150, 250));
    } else {
      EXPECT_EQ(numbers, expected) << text;
    }
  }
}

TEST(Tracks, ColumnsSettlesTheRest) {
  const std::string text = "a,b,c,d,e,f\n9,1,2,3,4,0\n9,5,6,7,8,2\n";
  for (const char* columns : {"f,b,d,c,e", "6,2,4,3,5", "-,x1,x2,y1,y2,t"}) {
    EXPECT_THAT(numbersOf(text, {.columns = columns}),
                ElementsAre(0, 1, 3, 2, 5, 7, 0, 2, 4, 2, 6, 8));
  }
  EXPECT_THAT(
      numbersOf("frame,x,y,v_{x},v_{y},a_{x},a_{y}\n10,1,2,0,0,0,0\n12,3,4,0,0,0,0", {.fps = 4}),
      ElementsAre(2.5, 1, 2, 3, 3, 4));
}

TEST(Tracks, EachPuckMayHaveItsOwnClock) {
  EXPECT_THAT(numbersOf("t1,x1,y1,t2,x2,y2\n0,1,2,1,3,4\n1,5,6,,,\n"),
              ElementsAre(0, 1, 2, 1, 5, 6, 1, 3, 4));
}

TEST(Tracks, WhatIsInDoubtIsRefusedWithItsLineAndFlag) {
  for (const auto& [text, place, cause] : std::vector<std::array<std::string, 3>>{
           {"x1,y1,x2,y2\n1,2,3,4\n", "f:1:", "--fps"},
           {"a,b,c,d,e\n0,1,2,3,4\n", "f:1:", "--columns"},
           {"0,1,2,3,4,5,6\n", "f:1:", "--columns"},
           {"t,x1,y1,x2,y2\n0,1,1,5,2,5,3,5,4,5\n", "f:1:", "--columns"},
           {"t;x1;y1;x2;y2\n1;1,234;2;3;4\n", "f:2:", "--decimal"},
           {"t,x1,y1,x2,y2\n0,1,2,3,4\n1,1,oops,3,4\n", "f:3:", "'oops'"},
           {"t,x,y\n0,1,2\n2,1,2\n1,1,2\n", "f:4:", "must rise"},
           {"0  1  2  3  4\n1  3  4\n", "f:2:", "NaN"},
           {"", "f:", "no rows"}}) {
    EXPECT_THAT(refusal([&, file = text] { numbersOf(file); }),
                AllOf(HasSubstr(place), HasSubstr(cause)))
        << text;
  }
}

TEST(Tracks, EmptyRowsAndRepeatedTimesAreSkippedWithANote) {
  const std::string text = "t,x,y\n0,,\n0,1,2\n0,9,9\n1,3,4\n";
  EXPECT_THAT(numbersOf(text), ElementsAre(0, 1, 2, 1, 3, 4));
  EXPECT_THAT(readTracks(text, "f", {}).warnings,
              ElementsAre(HasSubstr("line 2 holds no position"), HasSubstr("line 4 repeats")));
}

/// Twenty rows, with a clock that rises by `step`, of a ball that turns a corner.
std::string cornerRows(double step) {
  std::string rows;
  for (int i = 0; i < 20; ++i)
    rows += fmt::format("{},{},{}\n", i * step, std::min(i, 9), std::max(i, 9));
  return rows;
}

Question questionFrom(const std::string& text, const ReadingHints& hints = {}) {
  try {
    readTracks(text, "f", hints);
  } catch (const Question& question) {
    return question;
  }
  return {"", "", "", {}};
}

TEST(Tracks, AnUnlikelyClockIsAskedAbout) {
  for (const auto& [step, unit] :
       {std::pair{40.0, "ms"}, {4e4, "us"}, {1.0, "frames"}, {0.04 / 86400, "days"}}) {
    const std::string text = "t,x,y\n" + cornerRows(step);
    const Question question = questionFrom(text);
    EXPECT_EQ(question.flag, "time-unit");
    EXPECT_EQ(question.answers.at(0).value, unit);
    EXPECT_THAT(question.what(), HasSubstr(std::string("--time-unit ") + unit));
  }
  const std::string text = "t,x,y\n" + cornerRows(40);
  EXPECT_DOUBLE_EQ(numbersOf(text, {.timeUnit = TimeUnit::Milliseconds}).at(3), 0.04);
  EXPECT_EQ(numbersOf(text, {.timeUnit = TimeUnit::Seconds}).at(3), 40);
  EXPECT_EQ(questionFrom(text, {.timeUnit = TimeUnit::Frames}).flag, "fps");
}

TEST(Tracks, AQuestionAboutColumnsShowsThemAndOffersAnAnswer) {
  const std::string text = "czas,poziom,pion\n" + cornerRows(0.04);
  const Question question = questionFrom(text);
  EXPECT_THAT(question.what(), AllOf(HasSubstr("2 'poziom'"), HasSubstr("--columns 1,2,3")));
  EXPECT_THAT(question.head.headings, ElementsAre("czas", "poziom", "pion"));
  EXPECT_EQ(question.head.rows.size(), 5);
  EXPECT_EQ(numbersOf(text, {.columns = question.answers.at(0).value}),
            numbersOf(cornerRows(0.04)));
}

TEST(Tracks, AClassIsMeasuredPastABadFile) {
  const Workspace shell;
  const Synthetic shot{.restitution = 0.9};
  shell.write("=1+1.csv", shot.rows());
  shell.write("bad.csv", "nothing\n");
  shell(
      "(echo mass_A; echo t x y; cut -d, -f1-3 =1+1.csv | tr , ' ') >a.txt\n"
      "(echo t,x,y; cut -d, -f1,4,5 =1+1.csv | tail -n +9) >b.txt");
  const Result result =
      shell.run("locus measure =1+1.csv bad.csv a.txt b.txt --format json -o class.pdf");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("bad.csv"));
  const nlohmann::json shots = nlohmann::json::parse(result.out)["shots"];
  ASSERT_EQ(shots.size(), 2);
  for (const nlohmann::json& one : shots) {
    EXPECT_NEAR(one["separation_deg"].get<double>(), 85.050389, 1e-3);
    EXPECT_NEAR(one["cut_angle_deg"].get<double>(), 30, 1e-3);
  }
  EXPECT_THAT(shell("pdftotext class.pdf -"), HasSubstr("2 measured shots"));
  EXPECT_THAT(shell("locus measure =1+1.csv --format csv"), HasSubstr("\n'=1+1.csv,85.05"));
}

}  // namespace
}  // namespace locus::test
