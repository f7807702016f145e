// Surroundings that go wrong. Each must end cleanly and lose nothing.

#include <array>

#include <unistd.h>

#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

constexpr auto writers =
    std::to_array<std::pair<const char*, const char*>>({{"sweep", "old.csv"},
                                                        {"run gas --duration 1", "old.json"},
                                                        {"export", "old.png"},
                                                        {"export", "old.svg"},
                                                        {"export", "old.pdf"},
                                                        {"export --count 9", "old.gif"},
                                                        {"export --count 9", "old.mp4"},
                                                        {"export --count 9", "old.html"},
                                                        {"export gas", "old.lmp"}});

TEST(Hostile, AFullDiskLeavesTheOlderFile) {
  for (const auto& [command, file] : writers) {
    const Workspace shell;
    shell.write(file, "older");
    // A limit on file size fails writes as a full disk does, and needs no privileges.
    const Result result = shell.run(fmt::format("ulimit -f 4; locus {} -o {}", command, file));
    EXPECT_EQ(result.status, 2) << file;
    EXPECT_THAT(shell.files(), ElementsAre(file));
    EXPECT_EQ(shell.read(file), "older");
  }
  EXPECT_THAT(Workspace().run("locus verify >/dev/full").err, HasSubstr("No space left"));
}

TEST(Hostile, AReadOnlyFolderIsRefused) {
  const Workspace shell;
  // Root ignores permissions, so it gives up that power.
  const std::string user = ::geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
  const Result result =
      shell.run("mkdir shut; echo older >shut/a.png; chmod a-w shut\n" + user +
                "locus export -o shut/a.png; status=$?; chmod u+w shut; exit $status");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("'shut/a.png': Permission denied"));
  EXPECT_EQ(shell.read("shut/a.png"), "older\n");
}

TEST(Hostile, AClosedPipeEndsQuietly) {
  const Result result =
      Workspace().run("set -o pipefail; locus sweep --count 50000000 | head -n 2");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
}

TEST(Hostile, CtrlCLeavesTheOlderFile) {
  for (const auto& [command, file] : std::vector<std::pair<std::string, std::string>>{
           {"export --count 9000 -o old.gif", "old.gif"},
           {"export --count 9000 -o old.mp4", "old.mp4"},
           {"export --count 9000 -o f%d.png", "f0.png"},
           {"sweep --count 90000000 -o old.csv", "old.csv"},
           {"run gas --duration 9000 --collisions old.csv", "old.csv"}}) {
    const Workspace shell;
    shell.write(file, "older");
    const Result result = shell.run("env --default-signal=INT locus " + command +
                                    " &\nuntil ls .locus-* >/dev/null 2>&1; do sleep 0.02; done\n"
                                    "sleep 0.2; kill -INT $!; wait $!");
    EXPECT_EQ(result.status, 130) << command;
    EXPECT_THAT(shell.files(), ElementsAre(file));
    EXPECT_EQ(shell.read(file), "older");
  }
}

TEST(Hostile, CtrlCEndsJobsThatReportNoProgress) {
  const Workspace shell;
  shell(
      "{ echo 'box = { min = [0, 0], max = [4000, 4000] }'; for i in $(seq 1000); do printf "
      "'[[crowd]]\\ncount = 2000\\nradius = 0.5\\n'; done; } >s.toml");
  for (const std::string command : {"run s.toml", "verify --dt 5e-7"}) {
    // Left alone, each would take minutes, and would be killed.
    EXPECT_EQ(shell
                  .run("timeout --preserve-status -s INT -k 5 0.5 env --default-signal=INT locus " +
                       command)
                  .status,
              130);
  }
}

TEST(Hostile, AnIgnoredSigintStaysIgnored) {
  const Workspace shell;
  shell(
      "mkfifo s.toml; env --ignore-signal=INT locus verify s.toml & exec 3>s.toml; kill -INT $!; "
      "sleep 0.2; echo format=1 >&3; exec 3>&-; wait $!");
}

TEST(Hostile, OmpNumThreadsSetsTheDefault) {
  const auto threads = [](const std::string& count) {
    return std::stoi(
        Workspace()("mkfifo out; OMP_NUM_THREADS=" + count +
                    " locus sweep --count 9000000 >out & exec 3<out; head -c 9 <&3 >/dev/null\n"
                    "ls /proc/$!/task | wc -l; kill $!"));
  };
  EXPECT_EQ(threads("3") - threads("1"), 2);
}

TEST(Hostile, AReplacedFileKeepsItsLinksAndItsOwner) {
  const Workspace shell;
  shell("seq 9999 >a; ln a b; locus verify -o a; locus verify | cmp - b; test a -ef b");
  EXPECT_THAT(shell.files(), ElementsAre("a", "b"));
  if (::geteuid() != 0) return;
  EXPECT_EQ(shell("touch c; chown 12:34 c; locus verify -o c; stat -c %u:%g c"), "12:34\n");
}

TEST(Hostile, AnyNameForAnOpenDescriptorAppends) {
  const Workspace shell;
  shell("ln -s /dev/stdout link");
  for (const std::string name :
       {"link", "/dev/fd/3", "/proc/self/fd/3", "/dev/./stdout", "/dev/stderr"}) {
    EXPECT_THAT(shell("echo first >log; locus verify -o " + name + " >>log 2>>log 3>>log; cat log"),
                testing::StartsWith("first\nThe 90"))
        << name;
  }
}

TEST(Hostile, TwoOutputsThatAreOneFileAreRefused) {
  const Workspace shell;
  shell("ln -s b.csv a.csv; ln -s f1.png f0.png");
  for (const std::string command :
       {"run cradle -o a.csv --collisions b.csv", "run cradle -o b.csv --collisions a.csv",
        "export --count 2 -o f%d.png"}) {
    EXPECT_EQ(shell.run("locus " + command).status, 2) << command;
  }
  EXPECT_THAT(shell.files(), ElementsAre("a.csv", "f0.png"));
}

TEST(Hostile, StandardOutputAndLinksAreWrittenThrough) {
  const Workspace shell;
  EXPECT_THAT(shell("echo first >log; locus verify -o /dev/stdout >>log; cat log"),
              testing::StartsWith("first\nThe 90"));
  shell(
      "locus export -o a.png; locus export --format png -o /dev/stdout | cmp - a.png\n"
      "chmod 600 log; ln -s log link; locus verify -o link; test -L link; grep -q '^The 90' log");
  EXPECT_EQ(shell("stat -c %a log"), "600\n");
}

TEST(Hostile, AnInputIsNeverOverwritten) {
  const Workspace shell;
  shell(
      "locus scenes cradle -o s.toml; locus measure --sample -o t.csv; ln t.csv same.csv; mkdir k; "
      "cp s.toml t.csv k");
  for (const char* command :
       {"run s.toml -o ./s.toml", "run s.toml --collisions s.toml", "measure t.csv -o same.csv",
        "export s.toml --format png -o s.toml", "run s.toml -o x.csv --collisions x.csv"}) {
    EXPECT_EQ(shell.run(std::string("locus ") + command).status, 2) << command;
  }
  shell("cmp s.toml k/s.toml; cmp t.csv k/t.csv; test ! -e x.csv");
}

TEST(Hostile, ALocaleWithDecimalCommasAndAwkwardPathsChangeNothing) {
  const Workspace shell;
  const std::string work = R"(mkdir -p 'é d'; cd 'é d'; locus scenes bounce -o 'ma scène.toml'
    locus run 'ma scène.toml' --format json; locus sweep --count 3 --speed 2.5 --format csv
    locus export --mass 1.5 -o 'tir à 90°.svg'; cat 'tir à 90°.svg')";
  const std::string usual = shell(work);
  EXPECT_EQ(shell("localedef -i de_DE -f UTF-8 ./de; export LOCPATH=$PWD LC_ALL=de; "
                  "/usr/bin/printf '%.1f' 2"),
            "2,0");
  EXPECT_TRUE(shell("export LOCPATH=$PWD LC_ALL=de\n" + work) == usual);
}

TEST(Hostile, PastALimitTheRefusalNeedsLittleMemory) {
  const Workspace shell;
  shell(R"(truncate -s 2G huge.toml huge.csv
    { echo -n 'a = ['; yes 1, | head -n 3000000; echo ']'; } >values.toml
    printf 'box = { min = [0, 0], max = [9, 9] }\n[[crowd]]\ncount = 3000000\nradius = 1e-4' >balls.toml
    printf 'box = { min = [0, 0], max = [9, 9] }\n[[crowd]]\ncount = 90000\nradius = 1\noverlap = true' >heap.toml)");
  // A sanitizer reserves far more address space than the cap.
  const std::string cap = LOCUS_SANITIZE ? "" : "ulimit -v 1000000; ";
  for (const char* command :
       {"run huge.toml", "measure huge.csv", "run /dev/zero", "run values.toml", "run balls.toml",
        "run heap.toml", "sweep --count 1e9", "run gas --duration 1e9",
        "export --frames 1e6 -o a.gif", "export --size 9000x9000 -o a.png"}) {
    const Result result = shell.run(cap + "locus " + command);
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, testing::ContainsRegex("limit|allowed")) << command;
  }
}

}  // namespace
}  // namespace locus::test
