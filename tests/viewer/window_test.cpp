#include <fmt/core.h>

#include "app/viewer/viewer.hpp"
#include "core/base/text.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "tests/support/given.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

/// Runs `steps` against the real window under Xvfb, then quits it, and returns what they printed.
/// tests/viewer/window.sh defines the verbs.
std::string inWindow(const Workspace& shell, const std::string& arguments, const std::string& steps,
                     const std::string& environment = "") {
  shell.write("steps.sh", fmt::format("source {}/tests/viewer/window.sh\nopen {}\n{}\nquit\n",
                                      shellWord(LOCUS_SOURCE_DIR), arguments, steps));
  return shell(environment + " bash steps.sh");
}

/// Where a point of the scene is on the screen, as "X Y".
std::string onScreen(Viewer& viewer, Vec2 point) {
  const Pane pane = viewer.compose(viewer.layout({1280, 720})).front();
  const Vec2 pixel = pane.area.min + pane.picture.viewport.value().toPixel(point);
  return fmt::format("{:.0f} {:.0f}", pixel.x, pixel.y);
}

TEST(Window, KeysStepPauseAndSave) {
  const Workspace shell;
  inWindow(shell, "--offset 30", R"(
    xdotool key Right; await_title 'offset 30.5, separation 90.000'
    xdotool key Left Left; await_title 'offset 29.5,'
    xdotool key F1 s s; await test -s locus-2.png
    xdotool key space; await_title 'locus: sweep')");
  EXPECT_THAT(shell.files(), ElementsAre("locus-2.png", "locus.png", "steps.sh"));
}

TEST(Window, SlidersAndFieldsTakeEffectAtOnce) {
  const Workspace shell;
  const std::string command = inWindow(shell, "--offset 30 --contact rigid", R"(
    enter 245 188 2; await_title 'separation 60.000'
    click 185 214; await_title 'separation 1'
    xdotool key c; await xclip -o -selection clipboard)");
  EXPECT_THAT(command, AllOf(HasSubstr("locus export --offset 30 --mass 2 --target-mass "),
                             HasSubstr("--contact rigid")));
}

TEST(Window, TheStrikerDragsAndTheProtractorMeasures) {
  const Workspace shell;
  DesktopHost host;
  Viewer viewer = viewerOf("--offset 30", host);
  std::string steps = fmt::format("drag {} {}; await_title 'offset -3'\n",
                                  onScreen(viewer, {-200, 30}), onScreen(viewer, {-200, -32}));
  steps +=
      "enter 1240 698 30; await_title 'offset 30,'\n"
      "sleep 0.3; xdotool key p\n";
  const Snapshot early = Trajectory(sweepGiven("").setup, 30).at(64);
  const Snapshot late = Trajectory(sweepGiven("").setup, 30).at(100);
  for (const Motion& dot : {early.striker, late.striker, early.target, late.target}) {
    steps += "click " + onScreen(viewer, dot.position + Vec2{2, 2}) + "\n";
  }
  EXPECT_THAT(inWindow(shell, "--offset 30", steps + "await_title protractor; title"),
              HasSubstr("protractor 90.000"));
}

TEST(Window, ABallOfASceneIsDraggedAndTheSceneSaved) {
  const Workspace shell;
  DesktopHost host;
  Viewer viewer(labFor(openScene("cradle"), host), host);
  inWindow(shell, "cradle --time 0",
           fmt::format("drag {} {}; await_title edited; xdotool key w; await test -s locus.toml\n"
                       "xdotool key space; await_title 'edited' ",
                       onScreen(viewer, {3, 0}), onScreen(viewer, {3, 2})));
  const Ball moved = std::get<Ball>(openScene(shell.path() / "locus.toml").members.back().content);
  EXPECT_TRUE(near(moved.start.position, {3, 2}, 0.03));
}

TEST(Window, ATypedValueGoesToTheBallThatItWasTypedFor) {
  const Workspace shell;
  DesktopHost host;
  Viewer viewer(labFor(openScene("cradle"), host), host);
  inWindow(shell, "cradle --time 0",
           fmt::format(R"(
    click {0}; click 245 711; xdotool type 7; click {1}; await_title edited
    xdotool key w; await test -s locus.toml)",
                       onScreen(viewer, {1, 0}), onScreen(viewer, {3, 0})));
  for (const Member& member : openScene(shell.path() / "locus.toml").members) {
    const Ball& ball = std::get<Ball>(member.content);
    EXPECT_EQ(ball.mass, ball.start.position.x == 1 ? 7 : 1);
  }
}

TEST(Window, OpensATrackFile) {
  const Workspace shell;
  shell("locus measure --sample -o sample.txt");
  const std::string command =
      inWindow(shell, "sample.txt",
               "await_title 'sample.txt, separation'; xdotool key s c\n"
               "await xclip -o -selection clipboard; mv locus.png saved.png");
  shell(command);
  EXPECT_TRUE(shell.read("saved.png") == shell.read("locus.png"));
}

TEST(Window, PaintsThePictureThatIsExportedAtAnySizeWithOrWithoutShaders) {
  for (const std::string shading : {"", "--no-shaders"}) {
    const Workspace shell;
    shell("locus export --offset 30 --size 700x900 -o export.png");
    // Blurred, since the two painters smooth edges differently.
    inWindow(shell, "--offset 30 " + shading, R"(
      xdotool windowsize "$window" 700 900
      alike() {
        ffmpeg -f x11grab -draw_mouse 0 -window_id "$window" -i "$DISPLAY" -i export.png -frames:v 1 -lavfi \
          '[0]format=gbrp,gblur=2[a];[1]format=gbrp,gblur=2[b];[a][b]psnr' -f null - 2>&1 |
          grep -E 'average:(4[0-9]|[5-9][0-9])\.'
      }
      await alike)");
    EXPECT_THAT(shell.files(), ElementsAre("export.png", "steps.sh"));  // And no imgui.ini.
  }
}

TEST(Window, KeepsItsControlsWhenResizedMaximisedAndRestored) {
  EXPECT_THAT(inWindow(Workspace(), "--offset 30 --contact rigid", R"(
    panel=29303c
    xdotool windowsize "$window" 1600 900; await has_color 355 4 $panel
    enter 306 235 2; await_title 'separation 60.000'
    wmctrl -i -r "$window" -b add,maximized_vert,maximized_horz; await has_width 1920
    await has_color 355 1000 $panel
    wmctrl -i -r "$window" -b remove,maximized_vert,maximized_horz; await has_width 1600
    xdotool windowsize "$window" 1280 720; await has_color 355 4 12161d; await has_color 4 4 $panel
    enter 245 188 0.5; await_title 'separation 120.000'; title)"),
              HasSubstr("120.000"));
}

TEST(Window, AFieldTakesItsOwnValueAgainAndADecimalComma) {
  EXPECT_THAT(inWindow(Workspace(), "--offset 30", R"(
    enter 1240 698 30; title; enter 1240 698 12,5; await_title 'offset 12.5,'
    click 1240 698; xdotool key ctrl+a sleep 0.2 key ctrl+c sleep 0.2 key Return sleep 0.3
    click 245 162; xdotool key ctrl+v sleep 0.3 key Return sleep 0.3 key c sleep 0.3
    xclip -o -selection clipboard)"),
              AllOf(HasSubstr("offset 30,"), HasSubstr("--speed 12.5")));
}

TEST(Window, EscapeClosesWhatIsOpenAndACrashKeepsTheEdits) {
  const Workspace shell;
  DesktopHost host;
  Viewer viewer(labFor(openScene("cradle"), host), host);
  inWindow(shell, "cradle --time 0",
           fmt::format(R"(
    click 200 86; xdotool key Escape sleep 0.3 key F1 sleep 0.3 key Escape sleep 0.3 key p sleep 0.3 key Escape sleep 0.3
    drag {} {}; await_title edited
    await grep -qs 'mass = ' "$XDG_STATE_HOME/locus/autosave.toml"; sleep 1
    kill -KILL "$program"; wait "$program" || sleep 1; locus view cradle & program=$!
    window=$(timeout 30 xdotool search --sync --onlyvisible --name '^locus: cradle$')
    sleep 1; cp "$XDG_STATE_HOME/locus/autosave.toml" kept.toml)",
                       onScreen(viewer, {3, 0}), onScreen(viewer, {3, 2})));
  const Document kept = readLabFile(shell.read("kept.toml"), "");
  ASSERT_EQ(kept.scenes.size(), 2);
  EXPECT_TRUE(kept.scenes[1].hasEdits());
}

TEST(Window, ShortcutsWorkOnLayoutsWithNoLatinLetters) {
  for (const std::string layout : {"ru", "gr"}) {
    const Workspace shell;
    // 39 is the key that a US keyboard calls S.
    inWindow(shell, "--offset 30", "xdotool key 39; await test -s locus.png", "LAYOUT=" + layout);
    EXPECT_THAT(shell.files(), ElementsAre("locus.png", "steps.sh"));
  }
}

TEST(Window, HeldKeysDesktopShortcutsAndASidewaysWheelDoNothingExtra) {
  const Workspace shell;
  const std::string command = inWindow(shell, "--offset 30", R"(
    xdotool keydown s sleep 1.5 keyup s key alt+w super+w
    point 600 400; xdotool click 6 click 7 click 7 sleep 0.3 key c; await xclip -o -selection clipboard)");
  EXPECT_THAT(command, Not(HasSubstr("--zoom")));
  EXPECT_THAT(shell.files(), ElementsAre("locus.png", "steps.sh"));
}

TEST(Window, AClickerAndKeysRunALecture) {
  EXPECT_THAT(inWindow(Workspace(), "protons alpha", R"(
      xdotool key F11; await has_width 1920
      xdotool key Next; await_title 'scene 2 of 2'
      xdotool key a; await_title 'answer hidden'
      xdotool key l Prior; await_title 'scene 1 of 2'
      xdotool key F11; await has_width 1280; title)"),
              HasSubstr("scene 1 of 2"));
}

}  // namespace
}  // namespace locus::test
