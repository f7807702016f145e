#include "app/page/session.hpp"

#include <nlohmann/json.hpp>

#include "app/desktop_host.hpp"
#include "app/page/address.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "tests/support/given.hpp"

namespace locus::test {

namespace {

Scene exported() {
  return {.settings = given("--mass 3 --offset 10")};
}

TEST(Address, HoldsOnlyWhatDiffersFromTheExportedScene) {
  SweepLab lab(exported());
  EXPECT_THAT(addressOf(lab, exported()), IsEmpty());
  lab.set("target-mass", "2");
  lab.set("mass", "");
  lab.setPlaying(true);
  const Address address = addressOf(lab, exported());
  EXPECT_EQ(address, (Address{{"offset", ""}, {"mass", ""}, {"target_mass", "2"}}));
  EXPECT_EQ(asFlags(destinationOf(address, exported()).shown.settings), " --target-mass 2");
}

TEST(Address, HoldsOnlyTheEditedBallsOfACrowd) {
  DesktopHost host;
  Viewer viewer(labFor(openScene("gas"), host), host);
  viewer.set("ball", "3");
  viewer.set("ball-mass", "77");
  const Address address = addressOf(viewer.lab(), {});
  EXPECT_LT(address.at(2).second.size(), 1000);
  EXPECT_TRUE(destinationOf(address, {}).shown.hasSameThings(viewer.lab().chosen()));
}

TEST(Address, NeverHoldsAStudentsName) {
  DesktopHost host;
  const std::unique_ptr<Lab> lab =
      labFor({.settings = given("--screen measure --author Zoe")}, host);
  EXPECT_EQ(addressOf(*lab, {}), (Address{{"screen", "measure"}}));
}

TEST(Session, AnswersWithAPictureAndControlsWhateverItIsSent) {
  Session session;
  const auto run = [&](const std::vector<std::string>& command) { return session.run(command); };
  run({"start", "moving", "en", "offset = 30", ""});
  run({"go", "mass", "nan"});
  const nlohmann::json reply = run({"main", "360", "0", "draft"});
  EXPECT_EQ(reply["picture"]["width"], 360);
  EXPECT_THAT(reply["view"]["description"].get<std::string>(), HasSubstr("separation is 90.000°"));
  EXPECT_THAT(reply["view"]["messages"][0]["text"].get<std::string>(), HasSubstr("“Mass”: 'nan'"));
}

TEST(Session, AnAddressWithOnlyALanguageOpensTheFirstScreen) {
  Session session;
  const auto run = [&](const std::vector<std::string>& command) { return session.run(command); };
  const auto screen = [&] { return run({"main", "360", "300", "draft"})["view"]["screen"]; };
  run({"start", "moving", "de", "", ""});
  run({"go", "language", "en"});
  EXPECT_EQ(screen(), "aim");
  run({"set", "screen", "sweep"});
  std::vector<std::string> reload = run({"address"})["address"];
  reload.insert(reload.begin(), "go");
  run(reload);
  EXPECT_EQ(screen(), "sweep");
}

TEST(Session, SendsOnlyTheIdOfAControlThatHasNotChanged) {
  Session session;
  const auto run = [&](const std::vector<std::string>& command) { return session.run(command); };
  run({"start", "still", "en", "offset = 30", ""});
  run({"go", "mass", "2"});
  const auto controls = [&] { return run({"main", "360", "300", "draft"})["view"]["controls"]; };
  const auto sentWhole = [](const nlohmann::json& all) {
    std::map<std::string, std::string> texts;
    for (const nlohmann::json& control : all) {
      if (control.is_object()) texts[control["id"]] = control["text"];
    }
    return texts;
  };
  const nlohmann::json first = controls();
  EXPECT_EQ(sentWhole(first).size(), first.size());
  EXPECT_THAT(sentWhole(controls()), IsEmpty());
  run({"set", "mass", "3"});
  EXPECT_EQ(sentWhole(controls())["mass"], "3");
}

}  // namespace

}  // namespace locus::test
