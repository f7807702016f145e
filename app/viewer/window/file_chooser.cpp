#include "app/viewer/window/file_chooser.hpp"

#include "app/viewer/window/widgets.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/output_file.hpp"
#include "core/scene/lab/sources.hpp"
#include "core/video/videos.hpp"

namespace locus {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::directory_entry& entry) {
  std::error_code ignored;
  return entry.is_directory(ignored);
}

bool isListed(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  return !name.starts_with('.') &&
         (isFolder(entry) || looksLikeRecording(name) || lowerCase(name).ends_with(".toml"));
}

}  // namespace

void FileChooser::open() {
  opens_ = true;
  typed_ = {};
  enter(folder_);
}

void FileChooser::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(folder, error);
  entries_.clear();
  chosen_.clear();
  for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    if (isListed(*at)) entries_.push_back(*at);
  }
  std::ranges::sort(entries_, {}, [](const fs::directory_entry& entry) {
    return std::pair{!isFolder(entry), lowerCase(entry.path().filename().string())};
  });
}

bool FileChooser::showEntries() {
  bool done = false;
  std::optional<fs::path> next;
  ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true);
  if (folder_.has_relative_path() && ImGui::Selectable("../")) next = folder_.parent_path();
  for (const fs::directory_entry& entry : entries_) {
    const std::string path = entry.path().string();
    ImGui::PushID(path.c_str());
    const bool clicked =
        ImGui::Selectable("##entry", chosen_.contains(path), ImGuiSelectableFlags_AllowDoubleClick);
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::TextUnformatted(
        (printable(entry.path().filename().string()) + (isFolder(entry) ? "/" : "")).c_str());
    if (!clicked) continue;
    if (isFolder(entry)) {
      next = entry.path();
      continue;
    }
    if (!ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyShift) chosen_.clear();
    if (chosen_.erase(path) == 0) chosen_.insert(path);
    done = ImGui::IsMouseDoubleClicked(0);
  }
  ImGui::EndChild();
  if (next) enter(*next);
  return done;
}

void FileChooser::show(Viewer& viewer, bool escaped) {
  const std::string title = tr("Open") + "###chooser";
  if (std::exchange(opens_, false)) ImGui::OpenPopup(title.c_str());
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(window.x - 20, 620.0F), std::min(window.y - 20, 460.0F)});
  if (!ImGui::BeginPopupModal(title.c_str(), nullptr,
                              ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  paragraph(printable(folder_.string()));
  bool done = showEntries();
  ImGui::SetNextItemWidth(-1);
  done |= ImGui::InputTextWithHint(
      "##path", tr("Or type a path or a pattern. Ctrl with a click chooses several.").c_str(),
      typed_.data(), typed_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  const std::string typed(trimmed(typed_.data()));
  ImGui::BeginDisabled(chosen_.empty() && typed.empty());
  done |= ImGui::Button(tr("Open").c_str());
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ImGui::Button(tr("Cancel").c_str()) || escaped) ImGui::CloseCurrentPopup();
  if (done) {
    std::error_code ignored;
    std::vector<std::string> paths(chosen_.begin(), chosen_.end());
    if (!typed.empty())
      paths = filesMatching(typed.starts_with('~') ? typed : (folder_ / typed).string());
    if (paths.size() == 1 && fs::is_directory(paths.front(), ignored)) {
      enter(paths.front());
      typed_ = {};
    } else {
      // Messages and the copied command are shorter with a file's own name.
      for (std::string& path : paths) path = fs::proximate(path, ignored).string();
      viewer.openFiles(paths);
      ImGui::CloseCurrentPopup();
    }
  }
  ImGui::EndPopup();
}

}  // namespace locus
