#include "app/cli/help.hpp"

#include <sstream>

#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

/// The words of a quick run of each command that takes settings and needs no display.
std::map<std::string_view, std::string> quickRuns() {
  return {{"sweep", "--offset 30"},
          {"verify", "--offset 30"},
          {"converge", "--offset 30"},
          {"export", "--offset 30 -o out.svg"},
          {"run", "two.toml"},
          {"measure", "sample.txt -o out.svg"},
          {"fit", "sample.txt -o out.svg"},
          {"worksheet", "--count 3 -o out.pdf"}};
}

void writeInputs(const Workspace& shell) {
  shell("locus measure --sample -o sample.txt");
  shell.write("two.toml",
              "[[ball]]\nposition = [0, 0]\nvelocity = [0.1, 0]\nradius = 1\n"
              "[[ball]]\nposition = [2.1, 0.5]\nradius = 1\n");
}

/// The arguments without which a choice has no meaning, if it needs any.
std::optional<std::string> inputsFor(std::string_view command, const FlagHelp& flag,
                                     std::string_view choice) {
  if (command == "export" && (choice == "energy" || choice == "motion"))
    return "two.toml -o out.svg";
  if (flag.name == "table")
    return command == "export" ? "cue --count 1 --cloth 0.2 --contact rigid -o out.svg"
                               : "cue --cloth 0.2 --contact rigid";
  if (command == "measure" && choice == "strobe") return "simulated-coins -o out.svg";
  return std::nullopt;
}

TEST(Help, OffersJustTheChoicesThatTheCommandTakes) {
  const Workspace shell;
  writeInputs(shell);
  const std::vector<FlagHelp> all = flagsOf(viewCommand());
  for (const auto& [name, words] : quickRuns()) {
    for (const FlagHelp& flag : flagsOf(*std::ranges::find(allCommands(), name, &Command::name))) {
      // The window takes every choice of a setting.
      const auto whole = std::ranges::find(all, flag.name, &FlagHelp::name);
      if (whole == all.end() || flag.valueName.find('|') == std::string::npos ||
          flag.name == "decimal" || flag.name == "time-unit" ||
          (flag.name == "table" && name == "fit"))  // These depend on the file.
        continue;
      std::istringstream choices(whole->valueName);
      for (std::string choice; std::getline(choices, choice, '|');) {
        const std::string line =
            fmt::format("locus {} {} --{} {}", name, inputsFor(name, flag, choice).value_or(words),
                        flag.name, choice);
        const bool offered =
            ("|" + flag.valueName + "|").find("|" + choice + "|") != std::string::npos;
        EXPECT_EQ(shell.run(line).status <= 1, offered) << line;
      }
    }
  }
}

TEST(Help, GivesTheDefaultsThatTheCommandUses) {
  const Workspace shell;
  writeInputs(shell);
  for (const auto& [name, words] : quickRuns()) {
    const Command& command = *std::ranges::find(allCommands(), name, &Command::name);
    std::string defaults;
    for (const FlagHelp& flag : flagsOf(command)) {
      const std::size_t at = flag.help.find("(default: ");
      // The count would undo a quick run's own, and the roll needs a cloth.
      if (at == std::string::npos || flag.name == "count" || flag.name == "roll") continue;
      const std::string value = flag.help.substr(at + 10, flag.help.size() - at - 11);
      if (value.find(' ') == std::string::npos)
        defaults += fmt::format(" --{} {}", flag.name, value);
    }
    // A picture's metadata records the flags, so only its shapes are compared.
    const auto result = [&](const std::string& flags) {
      const Result run =
          shell.run(fmt::format("rm -f out.*; locus {} {}{}; grep -s '<path' out.svg; cat out.pdf",
                                command.name, quickRuns().at(command.name), flags));
      EXPECT_THAT(run.out, Not(IsEmpty())) << run.err;
      return run.out;
    };
    EXPECT_TRUE(result("") == result(defaults)) << name << " " << words << defaults;
  }
}

}  // namespace
}  // namespace locus::test
