#include "core/picture/worksheet/worksheet.hpp"

#include <sstream>

#include "core/picture/worksheet/wording.hpp"
#include "core/shot/reference.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {

namespace {

double numberAfter(const std::string& text, const std::string& words, std::size_t from = 0) {
  return std::stod(text.substr(text.find(words, from) + words.size()));
}

TEST(Worksheet, ItsKeyAgreesWithTheoryForEverySeed) {
  const Settings settings = given("--contact rigid");
  std::set<double> offsets;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    for (const Problem& problem : makeProblems(settings, WorksheetOptions().kinds, 3, seed)) {
      offsets.insert(problem.shot.offset);
      const theory::Prediction expected = rigidTheory(problem.setup, problem.shot.offset);
      const std::string answer = workingOf(problem, {}).back();
      if (problem.kind == ProblemKind::Angle) {
        EXPECT_NEAR(numberAfter(answer, "= "), expected.separation().degrees(), 0.11);
      } else if (problem.kind == ProblemKind::UnknownMass) {
        EXPECT_NEAR(numberAfter(answer, "Answer: ") / problem.setup.target.mass, 1, 0.02);
      } else {
        EXPECT_NEAR(numberAfter(answer, "since "), 100 * (1 + expected.energyChange), 1.2);
        EXPECT_EQ(answer.starts_with("Answer: elastic"), problem.setup.material.isElastic());
      }
    }
  }
  EXPECT_GT(offsets.size(), 70);
}

TEST(Worksheet, EverySheetHasBothAnswersInAnOrderThatVaries) {
  for (const std::string flags :
       {"", "--restitution 0.7 --friction 0.6", "--mass 4", "--mass 1.01"}) {
    std::set<std::string> orders;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      std::string answers;
      for (const Problem& problem :
           makeProblems(given("--contact rigid " + flags), WorksheetOptions().kinds, 6, seed)) {
        const theory::Prediction expected = rigidTheory(problem.setup, problem.shot.offset);
        const double from90 = apart(expected.separation(), rightAngle).degrees();
        if (problem.kind == ProblemKind::Angle)
          answers += from90 < 1e-9 ? "R" : from90 > 4 ? "r" : "?";
        if (problem.kind == ProblemKind::WasItElastic)
          answers += expected.energyChange > -1e-9 ? "E" : "e";
      }
      orders.insert(answers);
    }
    EXPECT_THAT(orders, ElementsAre("REre", "RerE", "rERe", "reRE")) << flags;
  }
}

TEST(Worksheet, ALoneAngleIsNotAlwaysRight) {
  std::set<bool> answers;
  for (std::uint64_t seed = 0; seed < 12; ++seed)
    answers.insert(abs(makeProblems(given("--contact rigid"), WorksheetOptions().kinds, 3, seed)[0]
                           .shot.separation()
                           .value()
                           .degrees() -
                       90) < 1);
  EXPECT_EQ(answers.size(), 2);
}

TEST(Worksheet, EachStudentOfARosterHasANamedSheetAndRowsInTheKey) {
  const Workspace shell;
  shell.write("class.csv",
              "\xEF\xBB\xBF"
              "ID;First name;Surname\r\n1;Zoë;A\r\n\r\n2;=B;<b>\r\n");
  shell("locus worksheet --roster class.csv --seed 987654 --count 2 -o w.pdf");
  EXPECT_THAT(shell("pdftotext w.pdf -"),
              AllOf(HasSubstr("Name: Zoë A"), HasSubstr("=B <b>"), Not(HasSubstr("987654"))));
  EXPECT_EQ(shell("grep -c ^Zoë w-key.csv; grep -c \"'=B\" w-key.csv; cut -d, -f3 w-key.csv | sort "
                  "-u | wc -l"),
            "2\n2\n3\n");
}

TEST(Worksheet, AQuestionBankIsWellFormedAndItsNumbersGiveItsAnswers) {
  const Workspace shell;
  shell.write("check.py", R"py(
import html, math, re, zipfile, xml.etree.ElementTree as xml
def expected(text):
    (u, _), a, b = [[float(x.replace('−', '-')) for x in pair] for pair in re.findall(r'\((\S+); (\S+)\)', text)]
    m = [float(x) for x in re.findall(r'mass of ([0-9.]+) kg', text)]
    if len(m) == 1: return -m[0] * a[1] / b[1]
    if 'percentage' in text: return 100 * (m[0] * math.hypot(*a)**2 + m[1] * math.hypot(*b)**2) / (m[0] * u * u)
    return abs(math.degrees(math.atan2(a[1], a[0]) - math.atan2(b[1], b[0])))
questions = xml.parse('q.xml').findall('question[@type="numerical"]')
for one in questions:
    text = one.findtext('questiontext/text')
    assert '<b>' not in text and '<b>&' in html.unescape(text)
    assert abs(expected(text) - float(one.findtext('answer/text'))) < float(one.findtext('answer/tolerance')) / 3
package = zipfile.ZipFile('q.zip')
items = xml.parse(package.open('quiz.xml')).findall('.//{*}item')
for one in items:
    assert float(one.findtext('.//{*}vargte')) < expected(one.findtext('.//{*}mattext')) < float(one.findtext('.//{*}varlte'))
for file in xml.parse(package.open('imsmanifest.xml')).findall('.//{*}file'): package.getinfo(file.get('href'))
print(len(questions), len(items))
)py");
  EXPECT_EQ(shell("for to in q.xml q.zip; do locus worksheet --count 3 --variants 4 --question "
                  "'<b>&' --title 'a/<' -o $to; done; python3 check.py"),
            "12 12\n");
}

TEST(Worksheet, HasTheChosenKindsAndLinesToWriteOn) {
  const Workspace shell;
  shell("locus worksheet --kinds energy,angle --count 2 -o w.pdf");
  EXPECT_THAT(shell("pdftotext w.pdf - | tr '\\n' ' '"),
              AllOf(HasSubstr("Name:"), HasSubstr("Working:"), HasSubstr("right angle"),
                    HasSubstr("elastic?"), Not(HasSubstr("momentum"))));
  EXPECT_THAT(shell("pdftotext w-key.pdf -"),
              AllOf(HasSubstr("Accept 88° to 92°"), Not(HasSubstr("points."))));
  EXPECT_THAT(shell("pdfinfo w-key.pdf"), HasSubstr("--kinds angle,energy"));
}

/// The centres of the black marks in a PGM image that has 100 pixels to a centimetre, in
/// centimetres.
std::vector<Vec2> dotsIn(const std::string& image) {
  std::istringstream header(image.substr(2, 30));
  std::size_t width = 0;
  std::size_t height = 0;
  header >> width >> height;
  const std::string_view pixels = std::string_view(image).substr(image.size() - width * height);
  std::vector<std::pair<Vec2, double>> sums;
  for (std::size_t y = 4; y + 4 < height; ++y) {
    for (std::size_t x = 4; x + 4 < width; ++x) {
      // Letters and lines are too thin to be black all round a point.
      const auto black = [&](std::size_t across, std::size_t down) {
        return pixels[down * width + across] == 0;
      };
      if (!(black(x, y) && black(x - 3, y) && black(x + 3, y) && black(x, y - 3) &&
            black(x, y + 3) && black(x - 2, y - 2) && black(x + 2, y + 2)))
        continue;
      const Vec2 at{static_cast<double>(x) / 100, static_cast<double>(y) / 100};
      auto mark = std::ranges::find_if(
          sums, [&](const auto& sum) { return length(sum.first / sum.second - at) < 0.07; });
      if (mark == sums.end()) mark = sums.emplace(sums.end());
      *mark = {mark->first + at, mark->second + 1};
    }
  }
  std::vector<Vec2> centres;
  centres.reserve(sums.size());
  for (const auto& [sum, count] : sums) centres.push_back(sum / count);
  return centres;
}

TEST(Worksheet, TheDistancesInItsKeyAreThoseOnThePrintedPage) {
  for (const std::string paper : {"a4", "letter"}) {
    const Workspace shell;
    shell("locus worksheet --count 3 --seed 5 -o w.pdf --paper " + paper +
          " && pdftoppm -r 254 -gray -f 3 -l 3 -singlefile w.pdf page");
    EXPECT_THAT(shell("pdfinfo w.pdf"),
                AllOf(HasSubstr(paper == "a4" ? "(A4)" : "(letter)"), Not(HasSubstr("--mass"))));
    EXPECT_THAT(shell("pdftotext w.pdf - | grep -c -e '^Scale: 1 cm' -e '^[A-F]$'"),
                HasSubstr("21"));
    const std::vector<Vec2> dots = dotsIn(shell.read("page.pgm"));
    const std::string key = shell("pdftotext w-key.pdf -");
    for (const std::string row : {"AB", "CD", "EF"}) {
      const std::size_t third = key.find("AB is ");
      const double printed = numberAfter(key, row + " is ", third);
      const int intervals =
          static_cast<int>(numberAfter(key, "over ", key.find(row + " is ", third)));
      const auto isDot = [&](Vec2 at) {
        return std::ranges::any_of(dots, [&](Vec2 dot) { return length(dot - at) < 0.02; });
      };
      const auto startsRow = [&](Vec2 from) {
        return std::ranges::any_of(dots, [&](Vec2 to) {
          return abs(length(to - from) - printed) < 0.02 && isDot(from + (to - from) / intervals);
        });
      };
      EXPECT_TRUE(std::ranges::any_of(dots, startsRow)) << paper << " " << row;
    }
  }
}

TEST(Worksheet, RefusesWhatARulerCannotMeasure) {
  const Workspace shell;
  for (const std::string words : {"pool", "heavy", "cradle", "--contact sticky", "--count 0",
                                  "--kinds speed", "--kinds angle,", "--kinds ''"})
    EXPECT_EQ(shell.run("locus worksheet -o w.pdf " + words).status, 2) << words;
  EXPECT_THAT(shell.files(), IsEmpty());
}

}  // namespace

}  // namespace locus::test
