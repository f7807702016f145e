#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/image_format.hpp"
#include "core/picture/metadata.hpp"
#include "core/picture/picture.hpp"
#include "core/picture/worksheet/worksheet.hpp"
#include "core/video/videos.hpp"

namespace locus {

/// What the viewer needs from the program around it, which is the window or the page.
class Host {
public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  /// Seconds from some fixed moment, by a clock that never goes back.
  [[nodiscard]] virtual double seconds() const = 0;

  /// The bytes of a file. Throws Error if it cannot be read, or holds more than `most`.
  [[nodiscard]] virtual std::string read(const std::string& name, std::size_t most) const = 0;

  [[nodiscard]] Videos& videos() { return videos_; }

  /// Lets the user choose files to open. The page does that by itself, during the click.
  virtual void chooseFiles() {}
  /// Whether the host may have a camera, which it opens by itself when its button is pressed.
  [[nodiscard]] virtual bool hasCamera() const { return false; }

  /// Both return the name that the file got, or throw Error. Neither replaces an older file.
  virtual std::string save(const std::string& name, const std::string& bytes) = 0;
  virtual std::string savePicture(ImageFormat format, const Picture& picture,
                                  const Metadata& metadata) = 0;
  [[nodiscard]] virtual std::vector<ImageFormat> pictureFormats() const = 0;

  /// Turns pictures into PNG files, and passes those to `use`, at once or soon.
  using PngUser = std::function<void(const std::vector<std::string>&)>;
  virtual void paint(const std::vector<Picture>& pictures, PngUser use) = 0;
  virtual void copy(const std::string& text) = 0;

  /// Saves pages to be printed at their true size. `stem` is the file's name with no extension.
  virtual std::string savePrintout(const std::string& stem, const Printout& printout) = 0;
  /// For a host with folders: whether a file is there, and writing in its place.
  [[nodiscard]] virtual bool exists(const std::string& /*name*/) const { return false; }
  virtual std::string replace(const std::string& name, const std::string& bytes) {
    return save(name, bytes);
  }
  virtual void toggleFullScreen() = 0;

private:
  /// Feeds the job with its video's frames, at once or in the background.
  virtual void decode(const std::shared_ptr<VideoJob>& job) = 0;

  Videos videos_{[this](const std::shared_ptr<VideoJob>& job) { decode(job); }};
};

}  // namespace locus
