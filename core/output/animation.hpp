#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/output/output_file.hpp"
#include "core/picture/draw/theme.hpp"
#include "core/picture/film.hpp"
#include "core/picture/metadata.hpp"

namespace locus {

/// A film, and how to write it.
struct Animation {
  Film film;
  ImageSize size;
  Theme theme;
  double fps = 0;
  Metadata metadata;
  Threads threads;
  Progress progress;
};

void writeGif(OutputFile& out, const Animation& animation);

/// H.264, through ffmpeg, which must be on the PATH. Returns whatever ffmpeg remarked on.
Warnings writeMp4(OutputFile& out, const Animation& animation);

/// A GIF of photographs, for which ffmpeg chooses the colours.
Warnings writePhotoGif(OutputFile& out, const Animation& animation);

/// A file name with a place for the frame's number, such as shot-%03d.png.
class FramePattern {
public:
  /// Nothing unless the name holds %d, or %0Nd for N digits.
  static std::optional<FramePattern> in(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path operator()(std::size_t frame) const;

private:
  std::string before_;
  std::string after_;
  int digits_ = 1;
};

/// Numbered from 0. No file appears until all are written.
void writePngFrames(const FramePattern& pattern, const Animation& animation);

}  // namespace locus
