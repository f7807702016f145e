#include "app/autosave_file.hpp"

#include <glib.h>

#include "core/base/read_file.hpp"
#include "core/output/output_file.hpp"

namespace locus {

namespace fs = std::filesystem;

AutosaveFile::AutosaveFile(Viewer& viewer)
    : viewer_(&viewer), path_(fs::path(g_get_user_state_dir()) / "locus" / "autosave.toml") {
  resume();
}

bool AutosaveFile::resume() try {
  std::error_code absent;
  const fs::file_time_type time = fs::last_write_time(path_, absent);
  if (absent || std::exchange(written_, time) == time) return false;
  viewer_->resume(readFile(path_, limits::trackBytes), path_);
  return true;
} catch (const Error& error) {
  viewer_->tell(error.what());
  return true;
}

bool AutosaveFile::update() {
  const bool resumed = resume();
  const std::optional<std::string> text = viewer_->takeAutosave();
  if (!text) return resumed;
  try {
    constexpr int onlyForOwner = 0700;
    g_mkdir_with_parents(path_.parent_path().c_str(), onlyForOwner);
    OutputFile{path_}.commit(*text);
    std::error_code unknown;
    written_ = fs::last_write_time(path_, unknown);
  } catch (const Error&) {
    if (std::exchange(hasFailed_, true)) return resumed;
    viewer_->tellThatNothingIsKept();
    return true;
  }
  return resumed;
}

}  // namespace locus
