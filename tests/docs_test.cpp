#include <sstream>

#include "core/scene/settings/settings.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
  std::vector<fs::path> found{LOCUS_SOURCE_DIR "/README.md"};
  for (const auto& entry : fs::directory_iterator(LOCUS_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") found.push_back(entry);
  }
  return found;
}

/// Runs one page's examples in order. A `toml` or `python` block whose first line is "# NAME.toml"
/// is saved as that file. In a `console` block, "$ " starts a command, and every other line must be
/// in its output.
class Reader {
public:
  void read(const std::string& line) {
    if (line.starts_with("```")) {
      if (isFile() && text_.starts_with("# "))
        shell_.write(text_.substr(2, text_.find('\n') - 2), text_);
      block_ = block_.empty() ? line.substr(3) : "";
      text_.clear();
    } else if (isFile()) {
      text_ += line + "\n";
    } else if (block_ == "console" && line.starts_with("$ ")) {
      // A page of several scenes cannot be written by a build without the live lab's module.
      if (line.ends_with(".html") && !fs::exists(LOCUS_BUILD_DIR "/locus-lab.js")) return;
      // The system's own Python is the one that has its pandas.
      const Result result =
          shell_.run((line.starts_with("$ python3") ? "/usr/bin/" : "") + line.substr(2));
      EXPECT_EQ(result.status, line.ends_with("# fails") ? 1 : 0) << line << "\n" << result.err;
      text_ = result.out;
      ++commands;
    } else if (block_ == "console" && line != "...") {
      EXPECT_THAT(text_, HasSubstr(line));
    }
  }

  int commands = 0;

private:
  [[nodiscard]] bool isFile() const { return block_ == "toml" || block_ == "python"; }

  Workspace shell_;
  std::string block_;
  std::string text_;
};

TEST(Docs, TheirCommandsRunAndPrintWhatIsShown) {
  int commands = 0;
  for (const fs::path& page : pages()) {
    SCOPED_TRACE(page);
    Reader reader;
    std::istringstream lines(contents(page));
    for (std::string line; std::getline(lines, line);) reader.read(line);
    commands += reader.commands;
  }
  EXPECT_GT(commands, 15);
}

TEST(Docs, TheirLinksLeadSomewhereAndEverySettingIsListed) {
  for (const fs::path& page : pages()) {
    const std::string text = contents(page);
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      EXPECT_TRUE(target.starts_with("http") || fs::exists(page.parent_path() / target))
          << page << target;
    }
  }
  const std::string reference = contents(LOCUS_SOURCE_DIR "/docs/reference.md");
  for (const SettingSpec& spec : settingTable())
    EXPECT_THAT(reference, HasSubstr("`" + spec.flag()));
}

}  // namespace
}  // namespace locus::test
