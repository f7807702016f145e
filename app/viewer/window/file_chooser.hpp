#pragma once

#include <filesystem>
#include <set>

#include "app/viewer/viewer.hpp"

namespace locus {

/// A dialog that lists a folder, and opens the files that are chosen in it.
class FileChooser {
public:
  void open();
  /// Draws it, if it is open. `escaped` closes it.
  void show(Viewer& viewer, bool escaped);

private:
  void enter(const std::filesystem::path& folder);
  /// Returns whether the user is done.
  bool showEntries();

  bool opens_ = false;
  std::filesystem::path folder_ = ".";
  std::vector<std::filesystem::directory_entry> entries_;
  std::set<std::string> chosen_;
  std::array<char, 4096> typed_{};
};

}  // namespace locus
