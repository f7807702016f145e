#pragma once

#include <map>

#include "app/viewer/host.hpp"
#include "core/picture/picture_json.hpp"

namespace locus {

/// The viewer's host in a browser. Files that the reader chose are held in memory, and what is
/// saved or copied is handed to the page's script.
class PageHost final : public Host {
public:
  [[nodiscard]] double seconds() const override;
  [[nodiscard]] std::string read(const std::string& name, std::size_t most) const override;
  std::string save(const std::string& name, const std::string& bytes) override;
  std::string savePicture(ImageFormat format, const Picture& picture,
                          const Metadata& metadata) override;
  [[nodiscard]] std::vector<ImageFormat> pictureFormats() const override {
    return {ImageFormat::Png, ImageFormat::Svg};
  }
  [[nodiscard]] bool hasCamera() const override { return true; }
  void paint(const std::vector<Picture>& pictures, PngUser use) override;
  /// The script's answer to that.
  void takePngs(const std::vector<std::string>& pngs);
  void copy(const std::string& text) override;
  std::string savePrintout(const std::string& stem, const Printout& printout) override;
  /// The script does that itself, while the reader's click still allows it.
  void toggleFullScreen() override {}

  /// `bytes` may be left out of a file that is too large to be read anyway.
  void addFile(const std::string& name, double size, std::string bytes) {
    files_[name] = {size, std::move(bytes)};
  }

  /// What the script is to save or copy.
  JsonValue takeOutputs() { return std::exchange(outputs_, {}); }

  JsonValue encode(const Picture& picture);
  /// Those of the encoded pictures' photographs that the script lacks. It keeps the latest
  /// `heldPhotos`.
  std::vector<std::shared_ptr<const Image>> takePhotos() { return std::exchange(newPhotos_, {}); }
  static constexpr std::size_t heldPhotos = 8;

  /// The job whose video the worker is to decode, if there is a new one.
  std::shared_ptr<VideoJob> takeJob() { return std::exchange(job_, {}); }

private:
  void decode(const std::shared_ptr<VideoJob>& job) override { job_ = job; }

  struct File {
    double size = 0;
    std::string bytes;
  };

  std::map<std::string, File> files_;
  JsonValue::array_t outputs_;
  std::deque<PngUser> pngUsers_;
  std::shared_ptr<VideoJob> job_;
  std::deque<std::string> photoKeys_;
  std::vector<std::shared_ptr<const Image>> newPhotos_;
};

}  // namespace locus
