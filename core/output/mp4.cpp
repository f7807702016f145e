#include <bit>
#include <filesystem>
#include <fstream>
#include <set>
#include <system_error>

#include "core/base/choice.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/animation.hpp"
#include "core/output/child_process.hpp"
#include "core/output/still.hpp"
#include "core/picture/image_format.hpp"

namespace locus {
namespace {

std::vector<std::string> ffmpegCommand(const OutputFile& out, const Animation& animation,
                                       ImageFormat format) {
  // clang-format off
  std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-y",
          "-f", "rawvideo", "-pixel_format", std::endian::native == std::endian::little ? "bgr0" : "0rgb",
          "-video_size", fmt::format("{}x{}", animation.size.width, animation.size.height),
          "-framerate", exact(animation.fps), "-i", "pipe:0"};
  if (format == ImageFormat::Gif) {
    append(words, {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"});
  } else {
    append(words, {
          // yuv420p, which every player takes, needs even sizes.
          "-vf", fmt::format("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{:06x}", animation.theme.background.rgb()),
          // Left to choose, an ffmpeg without libx264 writes MPEG-4 part 2, which no browser plays.
          "-c:v", "libx264", "-pix_fmt", "yuv420p", "-colorspace", "smpte170m", "-crf", "18", "-preset", "veryfast",
          "-movflags", "+faststart",
          "-metadata", "title=" + animation.metadata.title,
          "-metadata", "comment=" + animation.metadata.settings});
  }
  // The prefix keeps a colon or a leading hyphen in the path from being interpreted.
  append(words, {"-f", std::string(nameOf(format)), "file:" + out.temporaryPath().string()});
  return words;
  // clang-format on
}

/// Whether the file's boxes fill it exactly, and hold both the index and the frames. Some versions
/// of ffmpeg exit with 0 when the disk fills up.
bool isCompleteMp4(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const auto readNumber = [&](int bytes) {
    std::uint64_t number = 0;
    for (int i = 0; i < bytes; ++i) number = number << 8U | static_cast<std::uint8_t>(file.get());
    return number;
  };
  const std::uint64_t size = std::filesystem::file_size(path);
  std::set<std::string> boxes;
  for (std::uint64_t at = 0; at < size;) {
    file.seekg(static_cast<std::streamoff>(at));
    std::uint64_t length = readNumber(4);
    std::string type(4, ' ');
    file.read(type.data(), 4);
    if (length == 1) length = readNumber(8);  // The form for boxes over 4 GiB.
    if (!file || length < 8 || length > size - at) return false;
    boxes.insert(type);
    at += length;
  }
  return boxes.contains("moov") && boxes.contains("mdat");
}

[[noreturn]] void failWith(const ChildProcess::Ending& ending, std::string_view otherwise) {
  if (ending.messages.find("Unknown encoder") != std::string::npos) {
    fail(
        "this ffmpeg has no libx264, which an MP4 needs to play in browsers; install an ffmpeg "
        "that has it, or export a .gif");
  }
  fail("ffmpeg could not make the animation: {reason}",
       ending.failure.value_or(std::string(otherwise)) +
           (ending.messages.empty() ? "" : ": " + ending.messages));
}

Warnings encodeWithFfmpeg(OutputFile& out, const Animation& animation, ImageFormat format) try {
  if (out.temporaryPath().empty())
    fail("this animation cannot be streamed; give -o the name of a file");
  ChildProcess ffmpeg(ffmpegCommand(out, animation, format));
  // ffmpeg is the slower part, and a second thread here would only take its time.
  std::vector<std::uint32_t> pixels;
  for (std::size_t i = 0; i < animation.film.length; ++i) {
    rasterise(animation.film.frame(i).picture, pixels);
    if (!ffmpeg.feed({reinterpret_cast<const char*>(pixels.data()), 4 * pixels.size()}))
      failWith(ffmpeg.finish(), tr("it stopped reading"));
    animation.progress(static_cast<double>(i + 1) / static_cast<double>(animation.film.length));
  }

  const ChildProcess::Ending ending = ffmpeg.finish();
  if (ending.failure || (format == ImageFormat::Mp4 && !isCompleteMp4(out.temporaryPath())))
    failWith(ending, tr("its file is incomplete"));
  return ending.messages.empty() ? Warnings{}
                                 : Warnings{tr("ffmpeg says: {reason}", ending.messages)};
} catch (const std::system_error& error) {
  fail("an MP4 needs ffmpeg, which could not be started ({}); install it, or export a .gif",
       error.code().message());
}

}  // namespace

Warnings writeMp4(OutputFile& out, const Animation& animation) {
  return encodeWithFfmpeg(out, animation, ImageFormat::Mp4);
}

Warnings writePhotoGif(OutputFile& out, const Animation& animation) {
  return encodeWithFfmpeg(out, animation, ImageFormat::Gif);
}

}  // namespace locus
