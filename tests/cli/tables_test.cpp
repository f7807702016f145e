#include <nlohmann/json.hpp>

#include "app/cli/command.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

using Json = nlohmann::json;

TEST(Cli, SweepGivesItsFieldsAndLeavesOutWhatDoesNotExist) {
  const Workspace shell;
  const std::string sweep = "locus sweep --from 0 --to 60 --step 30 ";
  EXPECT_THAT(
      shell(sweep + "-o s.csv; cat s.csv"),
      AllOf(testing::StartsWith(
                "offset,outcome,striker_angle_deg,target_angle_deg,separation_deg,"
                "striker_vx,striker_vy,target_vx,target_vy,contact_time,"
                "max_overlap,energy_change,momentum_error,striker_spin_after,"
                "target_spin_after,angular_momentum_error,closest_approach\n0,head-on,,0,,"),
            HasSubstr("\n60,miss,0,,,5,0,0,0,,,0,0,0,0,0,60\n")));
  const Json json = Json::parse(shell(sweep + "--format json"));
  EXPECT_EQ(json["settings"]["contact"], "spring");
  EXPECT_TRUE(json["shots"][0]["separation_deg"].is_null());
  EXPECT_EQ(json["shots"][1]["target_vy"].get<double>(), shotGiven("--offset 30").targetVelocity.y);

  const Json summary = Json::parse(shell("locus sweep --step 0.1 --summary --format json"));
  EXPECT_EQ(summary["count"], 1001);
  EXPECT_NEAR(summary["min_separation_deg"].get<double>(), 90, 2e-9);
  EXPECT_THAT(shell("locus sweep --offset 30 --loci"),
              HasSubstr("target_y\n30,0,-200,30,0,0\n30,4,-180,30,0,0\n"));
}

TEST(Cli, ThreadsNeverChangeASweep) {
  const Workspace shell;
  const std::string sweep = "locus sweep --count 20001 --format csv --threads ";
  const std::string alone = shell(sweep + "1");
  EXPECT_TRUE(shell(sweep + "2") == alone && shell(sweep + "3") == alone);
}

TEST(Cli, VerifyExitsWithItsVerdict) {
  const Workspace shell;
  EXPECT_THAT(shell("locus verify"), HasSubstr("The 90-degree rule holds."));
  const Result failed = shell.run("locus verify --restitution 0.9 --format json");
  EXPECT_EQ(failed.status, 1);
  const Json json = Json::parse(failed.out);
  EXPECT_EQ(json["holds"], false);
  EXPECT_EQ(json["measured"], 200);
  EXPECT_EQ(json["causes"], Json::array({"restitution"}));
  EXPECT_LT(json["max_theory_error_deg"].get<double>(), 1e-9);
  EXPECT_EQ(json["momentum_imposed"], true);
  EXPECT_THAT(shell("locus verify"), HasSubstr("Momentum is imposed"));
  EXPECT_EQ(shell.run("locus verify --integrator constant-force --offset 30 --tolerance 1").status,
            0);
}

TEST(Cli, EveryCommandHasHelpAndExamplesThatRun) {
  const Workspace shell;
  EXPECT_THAT(shell("locus --version"), testing::StartsWith("locus 1."));
  for (const Command& command : allCommands()) {
    const std::string name(command.name);
    EXPECT_THAT(shell("locus --help"), HasSubstr("\n  " + name));
    EXPECT_THAT(shell("locus " + name + " --help"), HasSubstr("Examples:\n  locus"));
    if (name == "view") continue;
    for (const Example& example : command.examples) {
      EXPECT_LE(shell.run(std::string(example.line)).status, 1) << example.line;
    }
  }
}

TEST(Cli, BadInputIsRefusedByName) {
  const Workspace shell;
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"sweep --speed nan", "--speed: 'nan' is not allowed; expected a positive number"},
           {"sweep --mass inf", "--mass: 'inf'"},
           {"sweep --radius 0", "--radius: '0'"},
           {"sweep --count -1", "--count: '-1' is not allowed; expected a whole number"},
           {"sweep --restitution 1,5", "from 0 to 1"},
           {"sweep --restitution 0", "--contact rigid"},
           {"sweep --contact foam", "spring, hertz"},
           {"sweep --off 3", "did you mean --offset?"},
           {"sweep --angle 30", "did you mean --offset?"},
           {"sweep --elasticity 1", "did you mean --restitution?"},
           {"sweep --sepde 1", "unknown flag '--sepde'; see"},
           {"sweep --sepeed 1", "did you mean --speed?"},
           {"sweep --colour red", "unknown flag '--colour'; see"},
           {"billiards", "or file; see"},
           {"sweep --theme light", "a flag of view"},
           {"sweep --speed 1 --speed 2", "twice"},
           {"sweep --output --summary", "--output needs a value"},
           {"sweep --step 1 --count 5", "give one of them"},
           {"sweep --from 5 --to 1", "must rise"},
           {"sweep --distance 59", "overlap at the start"},
           {"sweep --speed 100", "--stiffness 10 or more"},
           {"sweep --integrator verlet --dt 3", "--dt 0.01 is safe"},
           {"sweep --dt 1e-12", "steps through one contact"},
           {"sweep --step 1e-12", "at most 1e8"},
           {"sweep -o missing/s.csv", "cannot write 'missing/s.csv'"},
           {"sweep one two", "unexpected word"},
           {"converge --contact rigid", "takes no steps"},
           {"export", "needs -o"},
           {"export -o s.bmp", "png, svg, pdf"},
           {"export -o s.png --size 99999x99999", "8192x8192"},
           {"export -o s.png --dot-interval 1e-9", "--dot-interval"},
           {"export -o s.gif --count 1000000", "frames"},
           {"view", "locus export"}}) {
    const Result result = shell.run("locus " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(result.out, "");
  }
  EXPECT_THAT(shell.files(), IsEmpty());
  EXPECT_THAT(shell.run("locus sweep --integrator verlet --dt 0.5").err,
              HasSubstr("warning: --dt"));
}

TEST(Cli, AQuoteInACsvCellIsDoubled) {
  EXPECT_THAT(
      Workspace()(R"(locus measure --sample -o 'a"b.txt'; locus measure 'a"b.txt' --format csv)"),
      HasSubstr("\n\"a\"\"b.txt\","));
}

}  // namespace
}  // namespace locus::test
