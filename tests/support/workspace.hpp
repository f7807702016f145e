#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace locus::test {

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

std::string contents(const std::filesystem::path& path);

/// A temporary folder in which shell commands run, with this build's `locus` on the PATH and no
/// display.
class Workspace {
public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  [[nodiscard]] Result run(const std::string& script) const;
  /// The standard output of a script that must succeed.
  std::string operator()(const std::string& script) const;

  [[nodiscard]] std::filesystem::path path() const { return root_ / "work"; }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const { return contents(path() / name); }
  /// Hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> files() const;

private:
  std::filesystem::path root_;
};

}  // namespace locus::test
