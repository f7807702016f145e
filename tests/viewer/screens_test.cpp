// The four screens, and the languages.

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

TEST(Languages, EachHasEveryTextWithItsArguments) {
  const Workspace shell;
  shell("from=" + shellWord(LOCUS_SOURCE_DIR) + R"(/core/languages; "$from/template.sh" >all.pot
    for po in "$from"/*.po; do msgcmp "$po" all.pot && msgfmt --check-format -o /dev/null "$po" || exit 1; done)");
  EXPECT_GE(languages().size(), 6);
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
