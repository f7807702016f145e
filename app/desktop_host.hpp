#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <glob.h>

#include "app/terminal.hpp"
#include "app/viewer/host.hpp"
#include "core/base/choice.hpp"
#include "core/base/read_file.hpp"
#include "core/output/output_file.hpp"
#include "core/output/still.hpp"

namespace locus {

/// The viewer's host on a desktop: files go into a folder, and pictures are drawn by Cairo.
class DesktopHost final : public Host {
public:
  explicit DesktopHost(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  [[nodiscard]] double seconds() const override { return steadySeconds(); }
  [[nodiscard]] std::string read(const std::string& name, std::size_t most) const override {
    return readFile(name, most);
  }

  [[nodiscard]] bool hasFolders() const override { return true; }

  [[nodiscard]] std::vector<std::string> filesMatching(const std::string& pattern) const override {
    glob_t found{};
    if (pattern.empty() || ::glob(pattern.c_str(), GLOB_NOCHECK | GLOB_TILDE, nullptr, &found) != 0)
      return {};
    std::vector<std::string> names(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    return names;
  }

  std::string save(const std::string& name, const std::string& bytes) override {
    return saveAsNew(folder_ / name, bytes).string();
  }
  std::string savePicture(ImageFormat format, const Picture& picture,
                          const Metadata& metadata) override {
    return save(fmt::format("locus.{}", nameOf(format)), encodeStill(format, picture, metadata));
  }
  [[nodiscard]] std::vector<ImageFormat> pictureFormats() const override {
    return {ImageFormat::Png, ImageFormat::Svg, ImageFormat::Pdf};
  }

  void copy(const std::string& text) override { clipboard_ = text; }
  std::string saveDocument(const std::string& stem, const Document& document) override {
    return save(stem + ".pdf", encodePdf(document.pages, document.metadata));
  }
  [[nodiscard]] bool exists(const std::string& name) const override {
    std::error_code error;
    return std::filesystem::exists(folder_ / name, error);
  }
  std::string replace(const std::string& name, const std::string& bytes) override {
    OutputFile out(folder_ / name);
    out.write(bytes);
    out.commit();
    return (folder_ / name).string();
  }
  void toggleFullScreen() override { togglesFullScreen_ = !togglesFullScreen_; }
  /// Whether the window is to enter or leave full screen.
  bool takeFullScreenToggle() { return std::exchange(togglesFullScreen_, false); }

  /// Text that is waiting for the window to put it on the clipboard.
  std::optional<std::string> takeClipboard() { return std::exchange(clipboard_, std::nullopt); }

private:
  std::filesystem::path folder_;
  std::optional<std::string> clipboard_;
  bool togglesFullScreen_ = false;
};

}  // namespace locus
