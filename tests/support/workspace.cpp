#include "tests/support/workspace.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <fmt/core.h>
#include <sys/wait.h>

#include "core/base/text.hpp"

namespace locus::test {

namespace fs = std::filesystem;

std::string contents(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

Workspace::Workspace() {
  std::string name = (fs::temp_directory_path() / "locus-test-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("no temporary folder");
  root_ = name;
  fs::create_directory(path());
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

Result Workspace::run(const std::string& script) const {
  std::ofstream(root_ / "script") << script;
  const int status = std::system(
      fmt::format("cd {} && PATH={}:\"$PATH\" env -u DISPLAY XDG_STATE_HOME=\"$PWD/../state\" bash "
                  "../script >../out 2>../err </dev/null",
                  shellWord(path().string()), shellWord(LOCUS_BUILD_DIR))
          .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(root_ / "out"),
          contents(root_ / "err")};
}

std::string Workspace::operator()(const std::string& script) const {
  const Result result = run("set -e\n" + script);
  if (result.status == 0) return result.out;
  throw std::runtime_error(
      fmt::format("{}\nexited with {}:\n{}{}", script, result.status, result.out, result.err));
}

void Workspace::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path() / name, std::ios::binary) << bytes;
}

std::vector<std::string> Workspace::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path())) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace locus::test
