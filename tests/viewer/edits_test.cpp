// An edit goes where it was meant to, and stays.

#include "app/page/address.hpp"
#include "app/viewer/scene_lab.hpp"
#include "core/math/random.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

class Edits : public testing::Test {
protected:
  [[nodiscard]] std::string saved() const { return writeScene(viewer.lab().scene().value()); }
  [[nodiscard]] std::string shown(std::string_view id) {
    return controlOf(viewer, id).value().text;
  }
  [[nodiscard]] Ball selected() {
    return dynamic_cast<SceneLab&>(viewer.lab()).selectedBall().value();
  }
  void open(const std::string& name) { viewer.replaceLab(labFor(openScene(name), host)); }
  void drag(Vec2 from, Vec2 to, Pointer pointer = Pointer::Mouse) {
    viewer.press(from, pointer);
    viewer.drag(to);
    viewer.release();
  }

  /// Moves a slider, makes a choice, flips a switch or presses a button, where that edits the
  /// scene.
  void editAtRandom(Random& random) {
    Controls controls = viewer.lab().controls();
    std::erase_if(controls, [](const Control& control) {
      const bool movesView = std::ranges::any_of(settingTable(), [&](const SettingSpec& spec) {
        return spec.name == control.id && spec.effect == Effect::View;
      });
      return movesView || !control.enabled || control.panel == Panel::Playback ||
             control.kind == ControlKind::Readout ||
             (control.kind == ControlKind::TextField && control.id != "ball");
    });
    const auto oneOf = [&](const auto& all) {
      return all[static_cast<std::size_t>(random.between(0, static_cast<double>(all.size())))];
    };
    const Control control = oneOf(controls);
    if (control.kind == ControlKind::Slider) {
      viewer.slide(control.id, random.between(0.2, 0.8));
      viewer.release();
    } else if (control.kind == ControlKind::Choice) {
      viewer.set(control.id, oneOf(control.choices));
    } else {
      viewer.set(control.id, control.id == "ball"     ? "1"
                             : control.text == "true" ? "false"
                                                      : "true");
    }
  }

  Workspace shell;
  DesktopHost host{shell.path()};
  Viewer viewer = viewerOf("--offset 30", host);
};

TEST_F(Edits, RandomOnesSurviveUndoASavedFileAndTheAddress) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    open(std::array{"pool", "cradle", "alpha", "race"}.at(seed % 4));
    viewer.history() = {};
    Random random(seed);
    std::vector<std::string> states{saved()};
    for (int edit = 0; edit < 15; ++edit) {
      editAtRandom(random);
      SCOPED_TRACE(saved());
      if (saved() != states.back()) states.push_back(saved());
      EXPECT_EQ(writeScene(labFor(readScene(saved(), "saved"), host)->scene().value()), saved());

      const Destination there = destinationOf(addressOf(viewer.lab(), {}), {});
      const std::unique_ptr<Lab> reloaded = labFor(there.original, host);
      reloaded->show(there.shown);
      // A setting that has no meaning just now may be left out of a saved file.
      const auto inForce = [](const Lab& lab) {
        Scene scene = lab.scene().value();
        scene.settings = applicable(scene.settings);
        return writeScene(scene);
      };
      EXPECT_EQ(inForce(*reloaded), inForce(viewer.lab()));
    }
    EXPECT_GT(states.size(), 3);
    std::vector<std::string> undone{saved()};
    while (viewer.history().canUndo()) {
      viewer.act(Action::Undo);
      if (saved() != undone.front()) undone.insert(undone.begin(), saved());
    }
    EXPECT_EQ(undone, states);
    while (viewer.history().canRedo()) viewer.act(Action::Redo);
    EXPECT_EQ(saved(), states.back());
  }
}

TEST_F(Edits, AClickThatSlipsOrANameLeavesTheStartAlone) {
  open("cradle");
  const std::string before = saved();
  viewer.set("time", "2");
  viewer.set("ball", "0");
  const Vec2 place = placeOf(viewer, selected().start.position);
  viewer.lab().deselect();
  drag(place, place + Vec2{1, 1});
  EXPECT_EQ(saved(), before);
  viewer.set("ball-name", "first");
  EXPECT_EQ(std::get<Ball>(viewer.lab().chosen().members[0].content).start,
            std::get<Ball>(openScene("cradle").members[0].content).start);
}

TEST_F(Edits, MovingABallUnderWaySaysSoAndOriginalStartKeepsAddedBalls) {
  open("cradle");
  viewer.set("add-ball", "");
  const std::string added = saved();
  viewer.set("time", "2");
  viewer.set("ball-vy", "1");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("now starts from what was time 2"));
  viewer.set("original", "");
  EXPECT_EQ(saved(), added);
}

TEST_F(Edits, SettingsWithNoMeaningUnderOneLawComeBackUnderTheNext) {
  open("pool");
  const std::string before = saved();
  const std::string law = shown("contact");
  viewer.set("contact", "sticky");
  EXPECT_EQ(shown("contact"), "sticky");
  viewer.set("contact", law);
  EXPECT_EQ(saved(), before);
}

TEST_F(Edits, DraggingTheStrikerIsUndone) {
  drag(placeOf(viewer, {-200, 30}), placeOf(viewer, {-200, -20}));
  EXPECT_THAT(viewer.title(), HasSubstr("offset -20"));
  viewer.act(Action::Undo);
  EXPECT_THAT(viewer.title(), HasSubstr("offset 30,"));
}

TEST_F(Edits, ARefusedValueDoesNotBlockTheNext) {
  viewer.set("from", "1e9");
  viewer.set("stiffness", "1e-9");
  EXPECT_NE(viewer.lab().problem(), "");
  viewer.set("mass", "2");
  EXPECT_EQ(*viewer.lab().settings().mass, 2);
}

TEST_F(Edits, AFaultyFileIsRefusedBeforeAnyQuestionAboutEdits) {
  open("cradle");
  viewer.set("add-ball", "");
  shell.write("bad.toml", "speed = 'fast'");
  viewer.openFiles({shell.path() / "bad.toml"});
  EXPECT_THAT(messagesOf(viewer), HasSubstr("'fast'"));
  EXPECT_FALSE(controlOf(viewer, "discard-edits"));
}

TEST_F(Edits, ABallsOwnFrictionCanBeCleared) {
  open("break");
  viewer.set("ball", "1");
  viewer.set("ball-friction", "0.3");
  EXPECT_EQ(selected().own->friction, 0.3);
  viewer.set("ball-friction", "");
  EXPECT_EQ(selected().own->friction, std::nullopt);
}

TEST_F(Edits, AddingABallLeavesItsButtonInPlace) {
  open("cradle");
  const auto place = [&] {
    const Controls all = viewer.controls();
    return std::ranges::find(all, "add-ball", &Control::id) - all.begin();
  };
  const auto before = place();
  viewer.set("add-ball", "");
  EXPECT_EQ(place(), before);
}

TEST_F(Edits, AFingerMovesASlowBallAndAWholeWall) {
  shell.write("slow.toml", R"(contact = "rigid"
    box = { min = [0, 0], max = [16, 9] }
    ball = [{ position = [3, 5], velocity = [0.1, 0], radius = 0.2 },
            { position = [12, 7], velocity = [9, 0], radius = 0.2 }]
    wall = [{ from = [6, 2], to = [10, 2] }])");
  open(shell.path() / "slow.toml");
  viewer.set("ball", "0");
  drag(placeOf(viewer, {3, 5}), placeOf(viewer, {5, 6}), Pointer::Finger);
  EXPECT_TRUE(near(selected().start.position, {5, 6}, 0.01));
  EXPECT_EQ(selected().start.velocity, (Vec2{0.1, 0}));

  drag(placeOf(viewer, {8, 2}), placeOf(viewer, {9, 3}), Pointer::Finger);
  const Segment wall = viewer.lab().chosen().walls.segments.front();
  EXPECT_TRUE(near(wall.from, {7, 3}, 0.01));
  EXPECT_TRUE(near(wall.to, {11, 3}, 0.01));
}

TEST_F(Edits, AValueOutsideTheSweptRangeIsTheOneShown) {
  viewer.replaceLab(labFor({.settings = given("--vary mass --mass 50 --offset 30")}, host));
  EXPECT_THAT(viewer.lab().command().value(), HasSubstr("--mass 50"));
}

TEST_F(Edits, AnotherTargetDropsTheWordsOfABuiltInScene) {
  open("alpha");
  EXPECT_TRUE(viewer.lab().settings().note.given);
  viewer.set("target-mass", "197");
  EXPECT_FALSE(viewer.lab().settings().note.given || viewer.lab().settings().title.given);
}

TEST_F(Edits, TheTableHoldsTheShotOnScreenAndNamesItsFrame) {
  viewer.set("offset", "12.345");
  viewer.set("frame", "centre-of-mass");
  viewer.set("save-csv", "");
  EXPECT_THAT(shell.read("locus.csv"),
              AllOf(HasSubstr("\n12.345,"), HasSubstr("centre_of_mass_separation_deg")));
}

TEST_F(Edits, TheCopiedCommandDrawsTheSameComparisonWithSticky) {
  for (const auto& [first, second] : {std::pair{"sticky", "spring"}, {"hertz", "sticky"}}) {
    viewer.replaceLab(labFor({.settings = given("--offset 30 --restitution 0.8")}, host));
    viewer.set("contact", first);
    viewer.act(Action::Pin);
    viewer.set("contact", second);
    viewer.act(Action::SavePicture);
    shell("mv locus.png saved.png; " + viewer.commandToCopy().value() +
          "; cmp saved.png locus.png; rm *.png");
    shell(viewer.lab().provenance() + " -o recorded.png");
  }
}

}  // namespace
}  // namespace locus::test
