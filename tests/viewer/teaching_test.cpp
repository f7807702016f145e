#include "app/desktop_host.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "tests/support/given.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {

namespace {

class Teaching : public testing::Test {
protected:
  void drag(Vec2 from, Vec2 to) {
    viewer.press(placeOf(viewer, from));
    viewer.drag(placeOf(viewer, (from + to) / 2));
    viewer.drag(placeOf(viewer, to));
    viewer.release();
  }
  std::string textOf(std::string_view id) { return controlOf(viewer, id).value().text; }
  [[nodiscard]] std::string sceneText() const { return writeScene(viewer.lab().scene().value()); }

  Workspace shell;
  DesktopHost host{shell.path()};
  Viewer viewer = viewerOf("--offset 30 --contact rigid", host);
};

TEST_F(Teaching, AGuessIsDraggedWhileTheAnswerIsHiddenAndThenJudged) {
  viewer.act(Action::ToggleAnswer);
  EXPECT_THAT(viewer.title() + viewer.lab().description() + textOf("energy"),
              AllOf(Not(HasSubstr("90")), HasSubstr("? after")));
  const Arrow guess = guessArrows(sweepGiven("").setup, 30, {})[0];
  drag(guess.to, guess.from + Vec2{100, 100});
  viewer.act(Action::ToggleAnswer);
  EXPECT_THAT(viewer.lab().description(), HasSubstr("misses the striker by 15.0°"));
}

TEST_F(Teaching, TheTargetsArrowIsDraggedOutAndUndoneInOneStep) {
  drag({10, -10}, {0, 2 * arrowTimeFor(sweepGiven("").setup)});
  EXPECT_EQ(textOf("target-speed") + " " + textOf("target-heading"), "2 90");
  viewer.act(Action::Undo);
  EXPECT_EQ(textOf("target-speed"), "0");
  viewer.act(Action::Redo);
  EXPECT_EQ(textOf("target-speed"), "2");
}

TEST_F(Teaching, APinnedShotKeepsItsSettings) {
  viewer.act(Action::Pin);
  viewer.set("mass", "2");
  viewer.set("mass", "3");
  viewer.set("offset", "10");
  const Comparison pinned =
      dynamic_cast<SweepLab&>(viewer.lab()).results().sweep().comparisons.at(0);
  EXPECT_EQ(pinned.label, "offset 30, mass 1");
  EXPECT_EQ(pinned.sweep.setup.striker.mass, 1);
}

TEST_F(Teaching, TheControlsChooseAStiffnessInsteadOfRefusing) {
  viewer.set("contact", "spring");
  viewer.set("speed", "500");
  EXPECT_EQ(viewer.lab().problem(), "");
  EXPECT_EQ(textOf("stiffness"), "auto");
}

TEST_F(Teaching, ASweepOfMassIsScrubbedAndItsCommandGivesTheSameShot) {
  viewer.set("vary", "mass");
  viewer.set("value", "2");
  EXPECT_EQ(viewer.title(), "locus: mass 2, offset 30, separation 60.000 (paused)");
  EXPECT_EQ(
      viewerOf(viewer.lab().command().value().substr(std::string("locus").size()), host).title(),
      viewer.title());
}

TEST_F(Teaching, OnlyTheChosenControlsWorkByAnyRoute) {
  viewer = viewerOf("--offset 30 --hide answer --controls mass", host);
  viewer.set("answer", "false");
  viewer.set("restitution", "0.5");
  for (const Action action : {Action::ToggleAnswer, Action::NextFigure, Action::StepForward})
    viewer.act(action);
  drag({-200, 30}, {-200, 0});
  viewer.set("mass", "2");
  EXPECT_THAT(viewer.lab().command().value(),
              AllOf(HasSubstr("--offset 30 --mass 2 --controls mass --hide answer"),
                    Not(HasSubstr("--figure"))));
}

TEST_F(Teaching, EveryEditOfASceneIsUndoneAndRedone) {
  viewer.set("new", "");
  std::vector<std::string> steps{sceneText()};
  for (const auto& [id, text] :
       std::vector<std::pair<std::string, std::string>>{{"gravity-y", "-9.81"},
                                                        {"add-wall", ""},
                                                        {"wall-to-y", "3"},
                                                        {"box-top", "12"},
                                                        {"add-ball", ""},
                                                        {"ball-name", "Ann's <ball>"},
                                                        {"restitution", "0.8"},
                                                        {"ball", "0"},
                                                        {"remove-ball", ""},
                                                        {"box", "false"},
                                                        {"ball", "0"},
                                                        {"ball-vy", "2"},
                                                        {"time", "1"},
                                                        {"ball-vx", "1"},
                                                        {"original", ""}}) {
    viewer.set(id, text);
    if (id == "ball" || id == "time") continue;  // These are no edits.
    EXPECT_NE(sceneText(), steps.back()) << id << ": " << messagesOf(viewer);
    steps.push_back(sceneText());
  }
  EXPECT_EQ(steps.back(), steps[steps.size() - 3]);  // "Original start" keeps an edit of the start.
  for (std::size_t i = steps.size() - 1; i-- > 0;) {
    viewer.act(Action::Undo);
    EXPECT_EQ(sceneText(), steps[i]);
  }
  for (std::size_t i = 1; i < steps.size(); ++i) viewer.act(Action::Redo);
  EXPECT_EQ(sceneText(), steps.back());
}

TEST_F(Teaching, SaveAsAsksBeforeItReplacesAFile) {
  shell.write("mine.toml", "# older");
  viewer.set("save-as", "mine");
  viewer.set("keep-editing", "");
  EXPECT_EQ(shell.read("mine.toml"), "# older");
  viewer.set("save-as", "mine");
  viewer.set("replace-file", "");
  EXPECT_THAT(shell.read("mine.toml"), HasSubstr("rigid"));
}

TEST_F(Teaching, ALectureKeepsEachScenesEdits) {
  viewer.setLecture({openScene("cradle"), openScene("alpha")});
  viewer.set("restitution", "0.5");
  viewer.act(Action::NextTextSize);
  viewer.act(Action::NextScene);
  EXPECT_EQ(textOf("scene") + " " + textOf("text-size"), "alpha 1.25");
  viewer.act(Action::PreviousScene);
  EXPECT_EQ(textOf("scene") + " " + textOf("restitution"), "cradle 0.5");
}

}  // namespace

}  // namespace locus::test
