// The four screens, and the languages.

#include <regex>
#include <set>
#include <sstream>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

class Screens : public testing::Test {
protected:
  void TearDown() override { setLanguage("en"); }

  /// Returns what is said once the balls have stopped.
  std::string shootAt(Vec2 point) {
    viewer.press(viewer.composeMain(makeAppearance(viewer.lab().settings()))
                     .viewport.value()
                     .toPixel(point));
    viewer.release();
    EXPECT_THAT(viewer.description(), Not(HasSubstr("part at")));
    viewer.advance(10);
    return viewer.description();
  }

  Workspace shell;
  DesktopHost host{shell.path()};
  Viewer viewer = viewerOf("--screen aim", host);
};

TEST_F(Screens, AimLeadsToTheRuleAndThenBreaksIt) {
  EXPECT_THAT(shootAt({0, 0.05}), AllOf(HasSubstr("part at 90.0°"), HasSubstr("Try another")));
  EXPECT_THAT(shootAt({0, 0.4}), HasSubstr("Missed"));
  shootAt({0, -0.15});
  EXPECT_THAT(shootAt({0, 0.12}), HasSubstr("every time"));
  // A half-ball hit by twice the mass parts at 60 degrees.
  viewer.set("mass", "2");
  viewer.set("aim", exact(std::asin(0.1 / 0.55) / oneDegree));
  viewer.set("shoot", "");
  viewer.advance(10);
  EXPECT_THAT(viewer.description(),
              AllOf(HasSubstr("part at 60.0°"), HasSubstr("heavier"), HasSubstr("more than 90°")));
  viewer.set("mass", "1");
  EXPECT_THAT(shootAt({0, 0.1}), Not(HasSubstr("every time")));
  viewer.set("mass", "0.5");
  EXPECT_THAT(shootAt({0, 0.1}), AllOf(HasSubstr("lighter"), HasSubstr("real coins")));
}

TEST_F(Screens, AQuickShotIsKeptAndWhyEndsOnThalesCircle) {
  for (int shot = 0; shot < 3; ++shot) viewer.set("shoot", "");
  viewer.advance(10);
  EXPECT_THAT(viewer.description(), HasSubstr("every time"));
  viewer.set("why", "");
  EXPECT_THAT(viewer.description(), HasSubstr("Momentum is kept"));
  viewer.advance(20);
  EXPECT_THAT(viewer.description(), HasSubstr("Thales"));
  EXPECT_FALSE(viewer.advance(1));
}

TEST_F(Screens, ASecondFingerCancelsTheShot) {
  viewer.composeMain(makeAppearance(viewer.lab().settings()));
  viewer.press({400, 300}, Pointer::Finger);
  viewer.cancelDrag();
  viewer.release();
  EXPECT_FALSE(viewer.advance(10));
}

TEST_F(Screens, AGuessComesBeforeTheShot) {
  viewer.set("guess-first", "true");
  viewer.set("aim", exact(std::asin(0.1 / 0.55) / oneDegree));
  viewer.set("shoot", "");
  EXPECT_FALSE(viewer.advance(10));
  viewer.set("guess", "50.5");  // The striker leaves at 60 degrees to an aim of 10.5.
  viewer.set("shoot", "");
  viewer.advance(10);
  EXPECT_THAT(viewer.description(), HasSubstr("off by 20°"));
}

TEST_F(Screens, MovingBetweenThemLosesNothing) {
  viewer.set("mass", "3");
  viewer.set("screen", "sweep");
  viewer.set("mass", "4");
  viewer.set("screen", "build");
  viewer.set("add-ball", "");
  for (const char* screen : {"measure", "aim"}) viewer.set("screen", screen);
  EXPECT_EQ(*viewer.lab().settings().mass, 3);
  viewer.set("screen", "sweep");
  EXPECT_EQ(*viewer.lab().settings().mass, 4);
  viewer.set("screen", "build");
  EXPECT_EQ(viewer.lab().chosen().members.size(), 3);
}

TEST_F(Screens, ALanguageChangesWordsAndDecimalsButNoFile) {
  viewer.set("screen", "sweep");
  viewer.set("language", "de");
  viewer.set("mass", "1,125");
  EXPECT_EQ(*viewer.lab().settings().mass, 1.125);
  EXPECT_EQ(controlOf(viewer, "mass").value().label, "Masse");
  EXPECT_EQ(controlOf(viewer, "mass").value().text, "1,125");
  shell("locus measure --sample -o a.txt");
  for (const std::string line :
       {"measure a.txt --mass 2 --format json", "measure a.txt --mass 2 --format csv -o a.png",
        "verify --mass 2 --format json"})
    EXPECT_EQ(shell.run("locus " + line + " --language fr").out, shell.run("locus " + line).out);
}

/// The words of `text` that the pseudo-language has not changed. It accents every a and e, and
/// leaves flags alone.
std::string plainWordsIn(const std::string& text) {
  static const std::regex typed(R"('[^']*'|--[a-z-]+|[\w/-]*\.(toml|txt|csv|mp4)|-[a-z]+|[0-9]e)");
  // Names of methods, units and commands.
  static const std::set<std::string> names{"verlet", "euler", "Euler",   "precise", "rad",     "eV",
                                           "keV",    "MeV",   "Deutsch", "Español", "Français"};
  std::istringstream words(
      std::regex_replace(std::regex_replace(text, typed, " "), std::regex("[!-@\\[\\]]"), " "));
  std::string plain;
  for (std::string word; words >> word;) {
    if (word.find_first_of("ae") != std::string::npos && !names.contains(word)) plain += word + " ";
  }
  return plain;
}

class PseudoLanguage : public Screens {
protected:
  void SetUp() override { viewer.changeLanguage(pseudoLanguage); }

  void check(const std::string& text) {
    if (checked_.insert(text).second) {
      EXPECT_EQ(plainWordsIn(text), "") << "in: " << text;
    }
  }

  void checkWhatIsShown() {
    check(viewer.title());
    check(viewer.description());
    check(messagesOf(viewer));
    for (const Layer& layer : viewer.composeMain(makeAppearance(viewer.lab().settings())).layers) {
      for (const Shape& shape : layer.shapes) {
        if (const auto* text = std::get_if<Text>(&shape)) check(text->text);
      }
    }
  }

  /// Every control and figure, and what each field says to a word that it does not know.
  void checkScreen() {
    checkWhatIsShown();
    for (const Control& control : viewer.controls()) {
      for (const std::string& text : {control.label, control.help}) check(text);
      for (const std::string& text : control.choiceLabels) check(text);
      if (control.kind == ControlKind::Readout ||
          (control.kind == ControlKind::Choice && !contains(control.choices, control.text)))
        check(control.text);
      if (control.kind != ControlKind::Slider) continue;
      viewer.set(control.id, "xyz");
      check(messagesOf(viewer));
    }
    for (const std::string& figure : controlOf(viewer, "figure").value_or(Control{}).choices) {
      viewer.set("figure", figure);
      checkWhatIsShown();
    }
  }

private:
  std::set<std::string> checked_;
};

TEST_F(PseudoLanguage, LeavesNoPlainTextOnAnyScreen) {
  shootAt({0, 0.05});
  for (const char* screen : {"aim", "sweep", "build", "measure"}) {
    viewer.set("screen", screen);
    checkScreen();
  }
  for (const char* scene : {"pool", "rutherford", "cue", "bounce"}) {
    viewer.open(scene);
    checkScreen();
  }
  shell("locus measure --sample | sed s/mass/m/g >1.txt");  // The file's own names are its text.
  viewer.openFiles({shell.path() / "1.txt"});
  checkScreen();
}

TEST_F(PseudoLanguage, LeavesNoPlainTextInErrors) {
  for (const auto& [name, text] : {std::pair{"1.toml", ""},
                                   {"2.toml", "mass = -1"},
                                   {"3.toml", "mas = 1"},
                                   {"4.toml", "format = 99"},
                                   {"5.csv", ""},
                                   {"6.csv", "1,2\n3"},
                                   {"7.csv", "<x/>"}}) {
    shell.write(name, text);
    viewer.openFiles({shell.path() / name});
    check(std::regex_replace(messagesOf(viewer), std::regex("mass|format"),
                             ""));  // The file's own keys.
    check(viewer.description());
    EXPECT_THAT(messagesOf(viewer) + viewer.description(), HasSubstr(name));
  }
  viewer.set("screen", "sweep");
  for (const char* field : {"compare", "size", "units", "hide"}) {
    viewer.set(field, "xyz,,,,,");
    EXPECT_THAT(messagesOf(viewer), HasSubstr("éé")) << field;
  }
}

TEST_F(Screens, HomeworkIsThatOfTheCommand) {
  shell.write("class.txt", "A\nB\n");
  shell(
      "locus worksheet pucks --variants 2 -o own.xml; locus worksheet pucks --roster class.txt -o "
      "own.pdf");
  viewer.open("pucks");
  viewer.set("variants", "2");
  for (const char* id : {"moodle", "canvas", "roster"}) viewer.set(id, "");
  viewer.openFiles({shell.path() / "class.txt"});
  EXPECT_EQ(shell.run("cmp quiz.xml own.xml && cmp class-key.csv own-key.csv").status, 0);
  EXPECT_THAT(shell("pdftotext class.pdf -"), HasSubstr("Name: B"));
  EXPECT_THAT(shell("cat quiz.zip"), HasSubstr("imsmanifest.xml"));
}

TEST_F(Screens, AFittedTableIsThatOfTheCommand) {
  shell(
      "locus run cue --cloth 0.25 --dot-interval 0.04 --format csv | cut -d, -f1-4 >shot.csv; "
      "locus fit shot.csv --table pool -o own.toml");
  viewer.openFiles({shell.path() / "shot.csv"});
  viewer.set("fit-table", "pool");
  viewer.set("save-scene", "");
  EXPECT_THAT(shell("grep ^cloth locus.toml"), testing::StartsWith(shell("grep ^cloth own.toml")));
  EXPECT_NEAR(std::stod(shell("sed -n 's/^cloth = //p' locus.toml")), 0.25, 0.04);
}

TEST_F(Screens, TheCsvHoldsWhatIsOnScreen) {
  viewer.set("screen", "sweep");
  viewer.set("offset", "30");
  viewer.act(Action::Pin);
  viewer.set("mass", "2");
  viewer.set("save-csv", "");
  EXPECT_THAT(shell("head -1 locus.csv"), HasSubstr(",case"));
  EXPECT_THAT(shell("tail -1 locus.csv; rm locus.csv"),
              testing::ContainsRegex("^30,scattered,.*,(90|89.9999)"));
  // Hard spheres scatter evenly: a quarter of the square of the reach, 60, at every angle.
  viewer.set("contact", "rigid");
  viewer.set("figure", "cross-section");
  viewer.set("save-csv", "");
  EXPECT_NEAR(std::stod(shell("tail -1 locus*.csv | cut -d, -f2")), 900, 0.1);
}

TEST(Languages, EachHasEveryTextWithItsArguments) {
  const Workspace shell;
  shell("from=" + shellWord(LOCUS_SOURCE_DIR) + R"(/core/languages; "$from/template.sh" >all.pot
    for po in "$from"/*.po; do msgcmp "$po" all.pot && msgfmt --check-format -o /dev/null "$po" || exit 1; done)");
  EXPECT_GE(languages().size(), 6);
}

// The pseudo-language sees only what a test reaches, and this sees all the rest.
TEST(Languages, NoSentenceInTheSourcesIsUnmarked) {
  const Workspace shell;
  std::istringstream unmarked(shell("here=$PWD; cd " + shellWord(LOCUS_SOURCE_DIR) + R"(
    core/languages/template.sh >"$here/marked.pot"
    find core app/viewer app/page -name '*.[ch]pp' | grep -vE 'lammps|question_bank|tracks/sample' |
      xgettext --c++ --extract-all --no-wrap --from-code=UTF-8 -x "$here/marked.pot" -f - -o - |
      grep -aE '^msgid ".*[a-z]{2} [a-z]+ [a-z]{2}')"));
  // These are plurals, are for programmers, come from ffmpeg, or are written into files.
  const std::regex exempt(
      "\\{count|placeholder|exponent must|soft worlds|no value for|not contain any|A lab file|of "
      "run");
  for (std::string line; std::getline(unmarked, line);)
    EXPECT_TRUE(std::regex_search(line, exempt)) << line;
}

TEST(Languages, ANumberTakesItsLanguagesPluralForm) {
  const auto balls = [](const char* language, std::size_t count) {
    setLanguage(language);
    return trPlural("{count} ball", "{count} balls", count);
  };
  EXPECT_EQ(balls("de", 0), "0 Kugeln");
  EXPECT_EQ(balls("de", 1), "1 Kugel");
  EXPECT_EQ(balls("fr", 0), "0 bille");
  EXPECT_EQ(balls("fr", 2), "2 billes");
  EXPECT_EQ(balls("zh", 2), "2 个球");
  EXPECT_EQ(balls("en", 1), "1 ball");
}

TEST(Languages, AValueIsNeverReadAsAPlaceholder) {
  EXPECT_EQ(tr("{a} {} {b} {a} {}", "{b}", "{}", "{a}", 4), "{b} {} {a} {b} 4");
}

TEST(Languages, AreChosenByWholeTags) {
  for (const auto& [tags, code] : {std::pair{",pt-BR,en", "pt"},
                                   {"frr,de", "de"},
                                   {"zh-TW,es", "es"},
                                   {"zh-Hant-HK", "en"},
                                   {"zh-Hans-CN", "zh"},
                                   {"FR_ca", "fr"}})
    EXPECT_EQ(languageFor(tags), code) << tags;
}

TEST(Viewer, ASavedSweepOpensOnItsShot) {
  const Workspace shell;
  DesktopHost host(shell.path());
  Viewer viewer = viewerOf("", host);
  viewer.set("offset", "12.5");
  viewer.act(Action::SaveScene);
  viewer.open("pool");
  viewer.open(shell.path() / "locus.toml");
  EXPECT_EQ(viewer.lab().cursor().offset, 12.5);
  EXPECT_FALSE(viewer.lab().playing());
}

}  // namespace
}  // namespace locus::test
