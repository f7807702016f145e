#include <filesystem>
#include <map>
#include <sstream>

#include "core/base/text.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

namespace fs = std::filesystem;

/// What each source file includes, by its path from the top of the project.
std::map<std::string, std::vector<std::string>> includes() {
  std::map<std::string, std::vector<std::string>> found;
  for (const char* folder : {"core", "app"}) {
    for (const auto& entry :
         fs::recursive_directory_iterator(fs::path(LOCUS_SOURCE_DIR) / folder)) {
      if (!entry.path().string().ends_with("pp")) continue;
      std::vector<std::string>& headers = found[fs::relative(entry, LOCUS_SOURCE_DIR)];
      std::istringstream lines(contents(entry));
      for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("#include ")) headers.push_back(line.substr(10, line.size() - 11));
      }
    }
  }
  return found;
}

/// A file may include its own layer and those before it. -1 for a library.
std::ptrdiff_t layerOf(const std::string& path) {
  const std::vector<std::string> layers{
      "core/base/",         "core/math/",  "core/physics/", "core/shot/",       "core/tracks/",
      "core/video/",        "core/scene/", "core/tables/",  "core/picture/",    "core/output/",
      "app/terminal",       "app/viewer/", "app/page/",     "app/desktop_host", "app/autosave_file",
      "app/viewer/window/", "app/cli/",    "app/main",      "app/manual/"};
  for (std::ptrdiff_t layer = std::ssize(layers) - 1; layer >= 0; --layer) {
    if (path.starts_with(layers[static_cast<std::size_t>(layer)])) return layer;
  }
  return -1;
}

TEST(Architecture, IncludesRunOneWayAndLibrariesStayInTheirPlace) {
  const std::map<std::string, std::string> homes{
      {"SFML/", "app/viewer/window/"},
      {"imgui", "app/viewer/window/"},
      {"X11/", "app/viewer/window/"},
      {"boost/program_options", "app/cli/arguments"},
      {"cairo", "core/output/"},
      {"pango/", "core/picture/draw/font_pango"},
      {"boost/property_tree", "core/tracks/read/packed/xml"},
      {"zip.h", "core/tracks/read/packed/archive_libzip"},
      {"toml++", "core/scene/"}};
  for (const auto& [file, headers] : includes()) {
    EXPECT_GE(layerOf(file), 0) << file;
    for (const std::string& header : headers) {
      EXPECT_LE(layerOf(header), layerOf(file)) << file << " includes " << header;
      for (const auto& [library, home] : homes) {
        EXPECT_TRUE(!header.starts_with(library) || file.starts_with(home))
            << file << " includes " << header;
      }
    }
  }
}

TEST(Architecture, TheorySharesNoCodeWithTheEngine) {
  for (const auto& [file, headers] : includes()) {
    if (!file.starts_with("core/shot/theory")) continue;
    for (const std::string& header : headers) {
      EXPECT_TRUE(layerOf(header) <= layerOf("core/math/") ||
                  header.starts_with("core/shot/theory"))
          << header;
    }
  }
}

#ifdef __x86_64__
TEST(Architecture, NoAvxCodeCanReplaceBaselineCode) {
  // A weak function that is not named after its instruction set could be the copy that the linker
  // keeps for all.
  for (const std::string set : {"avx2", "avx512"}) {
    const std::string weak = Workspace()(
        fmt::format("nm -C \"$(find {0} -path '*/pair/kernel_{1}.cpp.o' | head -n 1)\" >symbols\n"
                    "grep -qi integrateWith{1} symbols\n"
                    "grep ' W ' symbols | grep -v -e {1} -e call_terminate || true",
                    shellWord(LOCUS_BUILD_DIR "/core"), set));
    EXPECT_EQ(weak, "") << set;
  }
}
#endif

}  // namespace
}  // namespace locus::test
