#include "app/viewer/viewer.hpp"

#include "app/viewer/input.hpp"
#include "app/viewer/scene_lab.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "tests/support/given.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

SweepLab& sweepIn(Viewer& viewer) {
  return dynamic_cast<SweepLab&>(viewer.lab());
}

TEST(Viewer, ThePaceFollowsTheClockAndWraps) {
  for (const int frames : {1, 7, 600}) {
    DesktopHost host;
    Viewer viewer = viewerOf("", host);
    for (int i = 0; i < frames; ++i) viewer.advance(2.01 / frames);
    EXPECT_EQ(sweepIn(viewer).cursor().offset, -25);  // 50 shots at 25 a second.
    viewer.advance(151 / 25.0);
    EXPECT_EQ(sweepIn(viewer).cursor().offset, -50);
  }
}

TEST(Viewer, SteppingPausesAndWraps) {
  DesktopHost host;
  Viewer viewer = viewerOf("", host);
  viewer.act(Keyboard().take(KeyChange{Key::Left, true}).value());
  EXPECT_FALSE(viewer.advance(1));
  EXPECT_EQ(viewer.title(), "locus: offset 50, separation 90.000 (paused)");
  viewer.act(Keyboard().take(Typed{U' '}).value());
  EXPECT_TRUE(viewer.advance(1));
}

TEST(Viewer, OneShotPlaysBothWays) {
  DesktopHost host;
  Viewer viewer = viewerOf("--offset 30", host);
  viewer.act(Action::ToggleMode);
  viewer.act(Action::TogglePlay);
  viewer.advance(1);
  const double early = sweepIn(viewer).cursor().time.value();
  viewer.advance(3);
  EXPECT_GT(sweepIn(viewer).cursor().time, early);
  viewer.act(Action::Reverse);
  viewer.advance(3);
  EXPECT_NEAR(sweepIn(viewer).cursor().time.value(), early, 1e-9);
}

TEST(Viewer, ARefusedSettingChangesNothingAndDoesNotBlockTheNext) {
  DesktopHost host;
  Viewer viewer = viewerOf("--offset 30 --contact rigid", host);
  viewer.set("distance", "50");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("overlap at the start"));
  EXPECT_EQ(controlOf(viewer, "distance").value().text, "auto");
  viewer.set("mass", "2");
  EXPECT_EQ(messagesOf(viewer), "");
  EXPECT_EQ(viewer.title(), "locus: offset 30, separation 60.000 (paused)");
}

TEST(Viewer, DraggingTheStrikerSetsTheOffsetAndDraggingElsewherePans) {
  DesktopHost host;
  Viewer viewer = viewerOf("--offset 30", host);
  viewer.press(placeOf(viewer, {-200, 40}));
  viewer.drag(placeOf(viewer, {-190, -2}));
  viewer.release();
  EXPECT_EQ(sweepIn(viewer).cursor().offset, -12);

  const Vec2 place = placeOf(viewer, {-100, 150});
  viewer.press(place);
  viewer.drag(place + Vec2{40, 30});
  viewer.release();
  EXPECT_TRUE(near(placeOf(viewer, {-100, 150}), place + Vec2{40, 30}, 1e-9));
  viewer.zoomAt(place + Vec2{40, 30}, 3);
  EXPECT_TRUE(near(placeOf(viewer, {-100, 150}), place + Vec2{40, 30}, 1e-9));
  viewer.act(Action::Fit);
  EXPECT_TRUE(near(placeOf(viewer, {-100, 150}), place, 1e-9));
}

TEST(Viewer, TheProtractorSnapsToDotsAndMeasuresFromThem) {
  const std::string flags = "--offset 30 --contact rigid --mass 2";
  DesktopHost host;
  Viewer viewer = viewerOf(flags, host);
  viewer.act(Action::ToggleProtractor);
  const Snapshot early = Trajectory(sweepGiven(flags).setup, 30).at(60);
  const Snapshot late = Trajectory(sweepGiven(flags).setup, 30).at(92);
  for (const Motion& dot : {early.striker, late.striker, late.target, early.target}) {
    viewer.press(placeOf(viewer, dot.position) + Vec2{2, -2});
    viewer.release();
  }
  EXPECT_NEAR(degrees(viewer.protractor().value().reading()), 60, 1e-9);

  viewer.act(Action::ZoomIn);
  placeOf(viewer, {});
  EXPECT_TRUE(viewer.protractor().value().reading());
  viewer.lab().edit(&Settings::mass, "3");
  placeOf(viewer, {});
  EXPECT_FALSE(viewer.protractor().value().reading());
}

TEST(Viewer, ZoomingKeepsTheContactInItsPlace) {
  DesktopHost host;
  Viewer viewer = viewerOf("--offset 0", host);
  const Vec2 before = placeOf(viewer, {-30, 0});
  for (int i = 0; i < 6; ++i) viewer.act(Action::ZoomIn);
  EXPECT_TRUE(near(placeOf(viewer, {-30, 0}), before, 1e-9));
}

TEST(Viewer, SavingNeverOverwritesAndTheCommandGivesTheSameFile) {
  const Workspace shell;
  shell.write("locus.png", "older");
  DesktopHost host(shell.path());
  Viewer viewer = viewerOf("--offset 12 --title it's$HOME", host);
  viewer.lab().edit(&Settings::targetMass, "2.5");
  for (const Action action : {Action::ZoomIn, Action::ToggleMode, Action::StepForward,
                              Action::SavePicture, Action::CopyCommand}) {
    viewer.act(action);
  }
  EXPECT_EQ(shell.read("locus.png"), "older");
  shell(host.takeClipboard().value());
  EXPECT_TRUE(shell.read("locus.png") == shell.read("locus-2.png"));
}

TEST(Viewer, ASavedSweepReopensAsTheSameSweep) {
  const Workspace shell;
  DesktopHost host(shell.path());
  Viewer viewer = viewerOf("--offset 3 --step 10 --title a\"b\\", host);
  viewer.lab().edit(&Settings::mass, "0.1");
  viewer.act(Action::TogglePlay);
  viewer.act(Action::SaveScene);
  EXPECT_EQ(shell("locus sweep locus.toml --format json"),
            shell("locus sweep --step 10 --mass 0.1 --format json"));
}

TEST(Viewer, ASceneIsPlayedEditedAndSavedExactly) {
  const Workspace shell;
  DesktopHost host(shell.path());
  Viewer viewer = viewerOf("", host);
  viewer.open("cradle");
  auto& lab = dynamic_cast<SceneLab&>(viewer.lab());
  viewer.advance(1.5);
  EXPECT_TRUE(near(lab.run().motions()[0].position, {-2.5, 0}, 1e-12));
  viewer.act(Action::StepBack);
  EXPECT_TRUE(near(lab.run().motions()[0].position, {-2.54, 0}, 1e-12));

  viewer.press(placeOf(viewer, {3.1, 0}));
  viewer.drag(placeOf(viewer, {3.1, 2}));
  viewer.release();
  EXPECT_TRUE(near(lab.selectedBall().value().start.position, {3, 2}, 1e-4));
  lab.changeSelected([](Ball& ball) { ball.mass = 1.0 / 3; });
  lab.addBall();
  lab.addBall();
  lab.removeSelected();
  viewer.act(Action::SaveScene);

  const std::vector<Ball> edited = lab.run().world().balls;
  EXPECT_EQ(edited.size(), 6);
  viewer.open(shell.path() / "locus.toml");
  EXPECT_TRUE(dynamic_cast<SceneLab&>(viewer.lab()).run().world().balls == edited);
}

TEST(Viewer, ProjectorsKeepTheSideFigures) {
  for (const ImageSize size :
       {ImageSize{1024, 768}, {1024, 600}, {1280, 1024}, {1400, 1050}, {1920, 1080}}) {
    const Layout layout = layOut(size, 2, true);
    ASSERT_EQ(layout.sides.size(), 2) << size.width;
    for (const Rect& side : layout.sides) {
      EXPECT_FALSE(side.overlaps(layout.main) || side.overlaps(layout.transport));
      EXPECT_GT(lesser(side.width(), side.height()), 250);
    }
  }
}

TEST(Viewer, ADenseScreenGetsTheSameLayoutLarger) {
  const Layout usual = layOut({1280, 720}, 2, true);
  const Layout dense = layOut({2560, 1440}, 2, true);
  EXPECT_EQ(dense.density, 2);
  EXPECT_EQ(dense.main, usual.main);
  EXPECT_EQ(usual.sides.size(), 2);
  EXPECT_EQ(layOut({480, 270}, 2, true).main, (Rect{{}, {480, 270}}));
}

}  // namespace
}  // namespace locus::test
