#include <bit>
#include <system_error>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/child_process.hpp"
#include "core/output/frame_pipeline.hpp"
#include "core/output/still.hpp"

namespace locus {
namespace {

std::vector<std::string> ffmpegCommand(const OutputFile& out, const Animation& animation) {
  // clang-format off
  return {"ffmpeg", "-loglevel", "error", "-y",
          "-f", "rawvideo", "-pixel_format", std::endian::native == std::endian::little ? "bgr0" : "0rgb",
          "-video_size", fmt::format("{}x{}", animation.size.width, animation.size.height),
          "-framerate", exact(animation.fps), "-i", "pipe:0",
          // yuv420p, which every player takes, needs even sizes.
          "-vf", fmt::format("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{:06x}", animation.theme.background.rgb()),
          "-pix_fmt", "yuv420p", "-colorspace", "smpte170m", "-crf", "18", "-preset", "veryfast",
          "-movflags", "+faststart",
          "-metadata", "title=" + animation.metadata.title,
          "-metadata", "comment=" + animation.metadata.settings,
          // The prefix keeps a colon or a leading hyphen in the path from being interpreted.
          "-f", "mp4", "file:" + out.temporaryPath().string()};
  // clang-format on
}

}  // namespace

void writeMp4(OutputFile& out, const Animation& animation) try {
  if (out.temporaryPath().empty()) fail("an MP4 cannot be streamed; give -o the name of a file");
  ChildProcess ffmpeg(ffmpegCommand(out, animation));
  // Both the writes and the exit status are checked, since either alone can miss a failure.
  const auto failed = [](const std::optional<std::string>& complaint) {
    fail("ffmpeg could not make the MP4: {}", printable(complaint.value_or("it stopped reading")));
  };
  pipeFrames<std::vector<std::uint32_t>>(
      animation, rasterise, [&](const std::vector<std::uint32_t>& pixels) {
        if (!ffmpeg.feed({reinterpret_cast<const char*>(pixels.data()), 4 * pixels.size()})) {
          failed(ffmpeg.finish());
        }
      });
  if (const std::optional<std::string> complaint = ffmpeg.finish()) failed(complaint);
  if (std::filesystem::is_empty(out.temporaryPath())) failed("it wrote nothing");
} catch (const std::system_error& error) {
  fail("an MP4 needs ffmpeg, which could not be started ({}); install it, or export a .gif",
       error.code().message());
}

}  // namespace locus
