#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "app/terminal.hpp"
#include "app/viewer/host.hpp"
#include "core/base/choice.hpp"
#include "core/base/read_file.hpp"
#include "core/output/output_file.hpp"
#include "core/output/still.hpp"
#include "core/output/video_decoder.hpp"

namespace locus {

/// The viewer's host on a desktop: files go into a folder, and pictures are drawn by Cairo.
class DesktopHost final : public Host {
public:
  explicit DesktopHost(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  /// From now on, videos are decoded on another thread.
  void decodeInBackground() { inBackground_ = true; }

  void chooseFiles() override { choosesFiles_ = true; }
  /// Whether the window is to show its file chooser.
  bool takeFileRequest() { return std::exchange(choosesFiles_, false); }

  [[nodiscard]] double seconds() const override { return steadySeconds(); }
  [[nodiscard]] std::string read(const std::string& name, std::size_t most) const override {
    return readFile(name, most);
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

  void paint(const std::vector<Picture>& pictures, PngUser use) override {
    use(encodePngs(pictures));
  }
  void copy(const std::string& text) override { clipboard_ = text; }
  std::string savePrintout(const std::string& stem, const Printout& printout) override {
    return save(stem + ".pdf", encodePdf(printout.pages, printout.metadata));
  }
  [[nodiscard]] bool exists(const std::string& name) const override {
    std::error_code error;
    return std::filesystem::exists(folder_ / name, error);
  }
  std::string replace(const std::string& name, const std::string& bytes) override {
    OutputFile(folder_ / name).commit(bytes);
    return (folder_ / name).string();
  }
  void toggleFullScreen() override { togglesFullScreen_ = !togglesFullScreen_; }
  /// Whether the window is to enter or leave full screen.
  bool takeFullScreenToggle() { return std::exchange(togglesFullScreen_, false); }

  /// Text that is waiting for the window to put it on the clipboard.
  std::optional<std::string> takeClipboard() { return std::exchange(clipboard_, std::nullopt); }

private:
  void decode(const std::shared_ptr<VideoJob>& job) override {
    if (!inBackground_) return decodeVideo(*job, job->name);
    decoder_ = std::jthread([job](const std::stop_token& stop) {
      const std::stop_callback cancel(stop, [&] { job->cancelled = true; });
      decodeVideo(*job, job->name);
    });
  }

  bool inBackground_ = false;
  std::jthread decoder_;
  bool choosesFiles_ = false;
  std::filesystem::path folder_;
  std::optional<std::string> clipboard_;
  bool togglesFullScreen_ = false;
};

}  // namespace locus
