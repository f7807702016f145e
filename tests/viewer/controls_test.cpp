#include "app/viewer/input.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

class Controlled : public testing::Test {
protected:
  Workspace shell;
  DesktopHost host{shell.path()};
  Viewer viewer = viewerOf("--offset 30 --contact rigid", host);
};

TEST_F(Controlled, EverySettingOfASweepHasAControlThatTakesItsOwnText) {
  viewer.set("one-shot", "true");
  for (const SettingSpec& spec : settingTable()) {
    if (spec.topic == Topic::Machine || spec.topic == Topic::Measuring ||
        spec.topic == Topic::Verdict || spec.topic == Topic::Table || spec.name == "cut" ||
        spec.name == "pace" || spec.name == "controls")
      continue;
    viewer.set("contact", spec.name == "strength" ? "dipole" : "rigid");
    const Control control = controlOf(viewer, spec.name).value();
    if (control.enabled) viewer.set(control.id, control.text);
    EXPECT_EQ(messagesOf(viewer), "") << control.id;
    EXPECT_EQ(controlOf(viewer, spec.name).value().text, control.text) << control.id;
  }
}

TEST_F(Controlled, AShotOnATableIsSetByTheTipAndMovesToAnotherTable) {
  viewer.set("scene", "cue");
  viewer.set("tip-height", "-0.4");
  viewer.set("cut", "10");
  // A blow 0.4 radii from the centre of a sphere gives the spin of rolling.
  EXPECT_THAT(viewer.lab().command().value(),
              testing::AllOf(HasSubstr("--roll -1"), HasSubstr("--cut 10")));
  viewer.set("table", "carom");
  EXPECT_EQ(messagesOf(viewer), "");
  EXPECT_EQ(std::get<Ball>(viewer.lab().chosen().members[0].content).radius, 0.03075);
  viewer.set("scene", "bounce");
  viewer.set("table", "snooker");
  viewer.set("direction", "20");
  EXPECT_EQ(messagesOf(viewer), "");
  viewer.set("table", "none");
  EXPECT_EQ(messagesOf(viewer), "");
}

TEST_F(Controlled, SlidersGiveRoundValuesAndTheirRangesHoldStill) {
  viewer.slide("mass", 0.65);  // 10^0.3 on a range from 0.1 to 10.
  EXPECT_EQ(viewer.title(), "locus: offset 30, separation 60.000 (paused)");
  viewer.slide("mass", 0.65);
  EXPECT_EQ(controlOf(viewer, "mass").value().text, "2");
  viewer.slide("restitution", 0.8037);
  viewer.slide("offset", 0.25);
  EXPECT_EQ(viewer.lab().command(),
            "locus export --offset -25 --mass 2 --contact rigid --restitution 0.8");
  EXPECT_FALSE(controlOf(viewer, "stiffness").value().enabled);
}

TEST_F(Controlled, ADecimalCommaIsReadUnlessItCouldMarkThousands) {
  for (const auto& [typed, value] :
       {std::pair{"2,5", 2.5}, {" 0,125", 0.125}, {"1,5e3", 1500}, {"1,2345", 1.2345}}) {
    viewer.set("mass", typed);
    EXPECT_EQ(*viewer.lab().settings().mass, value);
  }
  viewer.set("mass", "1,000");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("type 1.000 or 1000"));
  viewer.set("offset", "−12,5");
  EXPECT_THAT(viewer.title(), HasSubstr("offset -12.5,"));
}

TEST_F(Controlled, MessagesNameControlsAndNotFlags) {
  viewer.set("contact", "spring");
  viewer.set("speed", "100");
  viewer.set("stiffness", "1");
  EXPECT_THAT(messagesOf(viewer), AllOf(HasSubstr("“Stiffness” 10 or more"), Not(HasSubstr("--"))));
  viewer.set("offset", "--dt");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("“Aim (offset)”: '--dt' is not allowed"));
  viewer.set("title", "\u0378");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("“Title”: '\u0378' (U+0378)"));
}

TEST_F(Controlled, EscapeClosesOneThingAtATimeAndThenQuits) {
  viewer.act(Action::ToggleProtractor);
  viewer.act(Action::ToggleHelp);
  viewer.act(Action::Dismiss);
  EXPECT_TRUE(!viewer.helpShown() && viewer.protractor());
  viewer.act(Action::Dismiss);
  EXPECT_FALSE(viewer.protractor() || viewer.done());
  viewer.act(Action::Dismiss);
  EXPECT_TRUE(viewer.done());
}

TEST_F(Controlled, NeitherResetNorAnotherSceneLosesEdits) {
  viewer.set("scene", "cradle");
  viewer.set("add-ball", "");
  for (const auto& [id, text] : {std::pair{"scene", "race"}, {"reset", ""}}) {
    viewer.set(id, text);
    EXPECT_THAT(viewer.title(), Not(HasSubstr("edited")));
    viewer.act(Action::Undo);
    EXPECT_THAT(viewer.title(), HasSubstr("cradle, edited"));
  }
  viewer.set("scene", "race");
  const Control scenes = controlOf(viewer, "scene").value();
  EXPECT_EQ(scenes.choiceLabels.back(), "cradle, edited");
  viewer.set("scene", scenes.choices.back());
  EXPECT_EQ(viewer.lab().chosen().members.size(), 6);
}

TEST_F(Controlled, AQuantityIsShownAndTypedInItsUnit) {
  viewer.set("scene", "coins");
  viewer.set("radius", "12,5 mm");
  EXPECT_EQ(*viewer.lab().settings().radius, 0.0125);
  viewer.set("speed", "3.6km/h");
  EXPECT_EQ(*viewer.lab().settings().speed, 1);
  viewer.set("radius", "3 kg");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("the unit 'kg' is not allowed"));
  viewer.set("scene", "protons");
  viewer.set("offset", "0.5");
  EXPECT_EQ(viewer.lab().cursor().offset, 0.5e-15);
  EXPECT_EQ(controlOf(viewer, "offset").value().label, "Aim (offset) (fm)");
  EXPECT_EQ(controlOf(viewer, "mass").value().label, "Mass (u)");
  EXPECT_THAT(controlOf(viewer, "energy").value().text, HasSubstr("eV before"));
}

TEST_F(Controlled, WhatIsNotModelledNearTheSpeedOfLightIsGreyedOut) {
  viewer.set("scene", "electrons");
  for (const char* id : {"restitution", "friction", "cloth"})
    EXPECT_FALSE(controlOf(viewer, id).value().enabled) << id;
}

TEST_F(Controlled, RemovingABallLeavesTheOthersTheirColoursEvenOnceSaved) {
  const auto ringColors = [&] {
    std::vector<std::uint32_t> colors;
    const Picture picture = viewer.lab().picture(makeAppearance(given("")));
    for (const Layer& layer : picture.layers) {
      for (const Shape& shape : layer.shapes) {
        if (const auto* ring = std::get_if<Ring>(&shape)) colors.push_back(ring->color.rgb());
      }
    }
    return colors;
  };
  viewer.set("scene", "cradle");
  std::vector<std::uint32_t> expected = ringColors();
  ASSERT_EQ(expected.size(), 5);
  expected.erase(expected.begin() + 1);
  viewer.set("ball", "1");
  viewer.set("remove-ball", "");
  EXPECT_EQ(ringColors(), expected);
  viewer.set("save-scene", "");
  viewer.open(shell.path() / "locus.toml");
  EXPECT_EQ(ringColors(), expected);
}

TEST_F(Controlled, ASceneWarnsAsItGoesWrong) {
  shell.write("s.toml", "stiffness = 10\nduration = 0.5\nbox = { min = [0, 0], max = [6, 6] }" +
                            ball({5.4, 3}, {2, 0}));
  viewer.open(shell.path() / "s.toml");
  EXPECT_EQ(messagesOf(viewer), "");
  while (viewer.advance(1)) {
  }
  EXPECT_THAT(messagesOf(viewer),
              AllOf(HasSubstr("passed the right wall"), HasSubstr("“Stiffness”")));
}

TEST(Keyboard, HeldKeysRepeatOnlyStepsAndZooms) {
  for (const auto& [letter, repeats] : {std::pair{U's', false}, {U' ', false}, {U'+', true}}) {
    Keyboard keyboard;
    EXPECT_TRUE(keyboard.take(Typed{letter}));
    EXPECT_EQ(keyboard.take(Typed{letter}).has_value(), repeats);
    keyboard.take(KeyChange{Key::Other, false});
    EXPECT_TRUE(keyboard.take(Typed{letter}));
  }
  Keyboard keyboard;
  EXPECT_TRUE(keyboard.take(KeyChange{Key::Escape, true}));
  EXPECT_FALSE(keyboard.take(KeyChange{Key::Escape, true}));
}

TEST(Keyboard, ModifiersBlockShortcutsAndEndWithTheFocus) {
  Keyboard keyboard;
  keyboard.take(KeyChange{Key::Other, true, {.shift = true, .alt = true}});
  EXPECT_FALSE(keyboard.take(Typed{U'S'}));
  keyboard.take(FocusLost{});
  EXPECT_FALSE(keyboard.modifiers().shift);
  EXPECT_EQ(keyboard.take(Typed{U'ы', U's'}), Action::SavePicture);
  keyboard.take(KeyChange{Key::Shift, false, {.shift = true}});
  EXPECT_FALSE(keyboard.modifiers().shift);
}

}  // namespace
}  // namespace locus::test
