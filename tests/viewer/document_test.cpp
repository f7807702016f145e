// Nothing that a user has made is lost, and no recording changes another.

#include "app/viewer/recording_lab.hpp"
#include "core/math/random.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/lab/sources.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

/// What the user has said of one recording.
struct Expected {
  std::string file;
  std::string name;
  std::string notes = {};
  std::string radius = {};
  std::string corners = {};
  bool isLeftOut = false;
};

class Documents : public testing::Test {
protected:
  Documents() { start(); }

  void start() { viewer.emplace(labFor({.settings = given("--screen measure")}, host), host); }
  /// As after a crash: only the autosave is left.
  void reload() {
    stored = viewer->takeAutosave().value_or(stored);
    start();
    viewer->resume(stored, "autosave");
  }
  [[nodiscard]] const std::vector<ListedShot>& list() {
    viewer->showScreen(ScreenName::Measure);
    return dynamic_cast<RecordingLab&>(viewer->lab()).results().list;
  }
  std::string addTable(double cut) {
    const std::string name = fmt::format("{}.csv", cut);
    shell.write(name, Synthetic{.cut = cut, .restitution = 0.8}.rows());
    viewer->openFiles({shell.path() / name});
    return name;
  }
  void select(std::size_t place) {
    viewer->showScreen(ScreenName::Measure);
    viewer->set("recording", controlOf(*viewer, "recording").value().choices.at(place));
  }

  /// Does one thing to a recording, and the same to what is expected of it.
  void editAtRandom(Random& random, std::vector<Expected>& all) {
    const auto place = static_cast<std::size_t>(random.between(0, static_cast<double>(all.size())));
    const std::string number = std::to_string(static_cast<int>(random.between(100, 999)));
    Expected& one = all[place];
    select(place);
    switch (static_cast<int>(random.between(0, 6))) {
      case 0:
        return viewer->set("recording-name", one.name = "\"shot\" \\ " + number);
      case 1:
        return viewer->set("recording-notes", one.notes = "<b>größer</b> " + number);
      case 2:
        return viewer->set("radius", one.radius = "0.0" + number);
      case 3:
        one.corners = "0,1,1." + number + ",1,1,0,0,0";
        return viewer->set("corners", one.corners);
      case 4:
        one.isLeftOut = !one.isLeftOut;
        return viewer->set("leave-out", one.isLeftOut ? "true" : "false");
      default:
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
        viewer->set("close", "");
    }
  }

  void expectEach(const std::vector<Expected>& all) {
    ASSERT_EQ(list().size(), all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Expected& one = all[i];
      LabWork alone = openRecordings(one.file, [&] { return shell.read(one.file); });
      alone.recordings[0].answers =
          given((one.radius.empty() ? "" : "--radius " + one.radius) +
                (one.corners.empty() ? "" : " --rectangle a4 --corners " + one.corners));
      const ListedShot expected = measureLab(alone).list.at(0);
      EXPECT_EQ(list()[i].file->name(), one.name);
      EXPECT_EQ(list()[i].isLeftOut, one.isLeftOut);
      EXPECT_EQ(list()[i].verdict.quality, expected.verdict.quality);
      EXPECT_EQ(list()[i].shot.value().collision.separation().radians(),
                expected.shot.value().collision.separation().radians());
      select(i);
      EXPECT_EQ(controlOf(*viewer, "recording-notes").value().text, one.notes);
    }
  }

  Workspace shell;
  DesktopHost host{shell.path()};
  std::optional<Viewer> viewer;
  std::string stored;
};

TEST_F(Documents, RandomActionsAndReloadsLoseNothingAndMixNothing) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    start();
    Random random(seed);
    std::vector<std::vector<Expected>> states(1);  // Back to the last reload.
    for (int step = 0; step < 30; ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      const double kind = random.between(0, 1);
      std::vector<Expected> next = states.back();
      if (next.empty() || kind < 0.2) {
        const std::string file = addTable(20 + step);
        next.push_back({file, file});
        states.push_back(next);
      } else if (kind < 0.3) {
        viewer->set("screen", "aim");
        reload();
        states = {next};
      } else if (kind < 0.45 && states.size() > 1) {
        viewer->set("screen", "sweep");
        viewer->act(Action::Undo);
        states.pop_back();
      } else {
        editAtRandom(random, next);
        states.push_back(next);
      }
      expectEach(states.back());
    }
  }
}

TEST_F(Documents, ACorrectionIsSharedOnlyWhenAskedFor) {
  addTable(20);
  addTable(40);
  viewer->set("striker-mass", "0.02 kg");
  viewer->set("target-mass", "30");
  EXPECT_EQ(list()[1].shot.value().pucks.strikerMass, 20);
  EXPECT_EQ(controlOf(*viewer, "verdict").value().quality, Quality::Doubtful);
  EXPECT_EQ(list()[0].shot.value().pucks.targetMass, 1);
  viewer->set("use-for-all", "");
  EXPECT_EQ(list()[0].shot.value().pucks.targetMass, 30);
}

TEST_F(Documents, APhotoOrTheSameFileAgainClosesNothing) {
  addTable(20);
  viewer->set("recording-name", "mine");
  shell.write("IMG.JPG", "");
  viewer->openFiles({shell.path() / "IMG.JPG"});
  EXPECT_THAT(messagesOf(*viewer), HasSubstr("this is a photo; film a video"));
  addTable(20);
  ASSERT_EQ(list().size(), 1);
  EXPECT_EQ(list()[0].label(), "mine");
}

TEST_F(Documents, EveryScreenSurvivesAReloadAndALinkUntilStartAgain) {
  addTable(30);
  viewer->set("screen", "aim");
  viewer->set("shoot", "");
  viewer->advance(10);
  viewer->set("screen", "sweep");
  viewer->set("mass", "4");
  viewer->set("scene", "cradle");
  viewer->set("add-ball", "");
  reload();
  viewer->show(openScene("cradle"), openScene("cradle"), Arrival::Link);
  EXPECT_EQ(viewer->lab().chosen().members.size(), 5);
  reload();
  const Document kept = readLabFile(stored, "");
  EXPECT_EQ(kept.aimedShots.size(), 1);
  EXPECT_EQ(kept.lab->recordings.size(), 1);
  EXPECT_EQ(kept.scenes.at(1).chosen->members.size(), 6);
  viewer->set("screen", "sweep");
  EXPECT_EQ(*viewer->lab().settings().mass, 4);

  viewer->set("start-again", "");
  viewer->set("delete-all", "");
  EXPECT_FALSE(viewer->history().canUndo());
  const Document cleared = readLabFile(viewer->takeAutosave().value(), "");
  EXPECT_EQ(cleared.aimedShots.size() + cleared.lab->recordings.size() + cleared.scenes.size(), 0);
}

TEST_F(Documents, AnAutosaveOfFormatOneOpensWhole) {
  viewer->resume(contents(LOCUS_SOURCE_DIR "/tests/viewer/autosave-format-1.toml"), "autosave");
  EXPECT_EQ(list().at(0).label(), "first try");
  viewer->set("screen", "aim");
  EXPECT_THAT(viewer->description(), HasSubstr("90.0°"));
  viewer->set("screen", "sweep");
  EXPECT_THAT(viewer->description(),
              HasSubstr("60.000°"));  // A striker twice as heavy, at half the reach.
  viewer->set("screen", "build");
  EXPECT_EQ(viewer->lab().chosen().members.size(), 3);
}

TEST_F(Documents, ADamagedAutosaveIsNamedByItsLineAndKept) {
  viewer->resume("format = 1\nauthor = \"A", "autosave");
  EXPECT_THAT(messagesOf(*viewer), HasSubstr("autosave:2:"));
  EXPECT_THAT(shell.read("unread-autosave.toml"), HasSubstr("author"));
}

TEST_F(Documents, WithTheAnswerHiddenMeasureShowsOnlyMarks) {
  viewer.emplace(
      labFor({.settings = given("--screen measure --hide answer --title Lab --question Why?")},
             host),
      host);
  addTable(30);  // The balls part at 80.2 degrees.
  std::string shown = viewer->title() + viewer->description();
  for (const Control& control : viewer->controls()) {
    shown += control.text;
    for (const ListEntry& entry : control.entries) shown += entry.detail;
  }
  for (const Pane& pane : viewer->compose(viewer->layout({1280, 720}))) {
    for (const Layer& layer : pane.picture.layers) {
      for (const Shape& shape : layer.shapes)
        shown += std::holds_alternative<Text>(shape) ? std::get<Text>(shape).text : "";
    }
  }
  EXPECT_THAT(shown, AllOf(HasSubstr("LabWhy?"), Not(HasSubstr("80.")), Not(HasSubstr("°"))));
  viewer->set("save-csv", "");
  EXPECT_THAT(shell.read("locus.csv"), testing::StartsWith("t,ball,x,y"));
}

}  // namespace
}  // namespace locus::test
