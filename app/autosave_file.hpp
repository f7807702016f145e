#pragma once

#include <filesystem>

#include "app/viewer/viewer.hpp"

namespace locus {

/// Keeps a viewer's document in the user's state folder. Every window follows the latest that any
/// of them wrote.
class AutosaveFile {
public:
  /// Resumes the work that is there.
  explicit AutosaveFile(Viewer& viewer);

  /// Takes up what another window wrote, and then writes what has changed. If that fails, the
  /// viewer says so once. Returns whether the viewer may look different.
  bool update();

private:
  bool resume();

  Viewer* viewer_;
  std::filesystem::path path_;
  std::filesystem::file_time_type written_ = std::filesystem::file_time_type::min();
  bool hasFailed_ = false;
};

}  // namespace locus
