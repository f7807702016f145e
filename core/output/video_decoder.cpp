#include "core/output/video_decoder.hpp"

#include <filesystem>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/child_process.hpp"
#include "core/video/tuning.hpp"

namespace locus {
namespace {

/// `from` is in seconds from the start of the file, whose sound may begin before its pictures.
std::vector<std::string> decoderCommand(const std::string& name, double from) {
  // Each field of an interlaced video becomes a frame. The filter showinfo logs each frame's time
  // and size: those of the file, and then those after shrinking.
  const std::string filters = fmt::format(
      "yadif=mode=send_field:deint=interlaced,settb=AVTB,showinfo@file=checksum=0,"
      "scale=w='2*trunc(min(iw*max(sar,1),sqrt({}*dar))/2)':h='2*trunc(ow/dar/2)':flags=area,"
      "showinfo@shrunk=checksum=0",
      tracking::workingPixels);
  // clang-format off
  return {"ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+info", "-xerror",
          // A playlist could name other files, or addresses on the network.
          "-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi,asf,mpeg,mpegts,ogg,flv,gif,mp3,wav",
          "-max_pixels", std::to_string(limits::longestImageSide * limits::longestImageSide),
          "-copyts", "-start_at_zero", from > 0 ? "-ss" : "-itsoffset", fixed(greater(from, 0.0), 6),
          // With no -map, ffmpeg takes the default video track.
          "-i", "file:" + name, "-vf", filters,
          // No frame is repeated or dropped to reach a steady rate.
          "-fps_mode", "passthrough", "-enc_time_base", "1/1000000", "-f", "rawvideo", "-pix_fmt", "rgb24", "pipe:1"};
  // clang-format on
}

/// Turns levels of the perceptual quantiser (SMPTE ST 2084), in which a whole room spans half the
/// range, into those of ordinary video. Not every ffmpeg has a filter for that.
void toneMap(Image& frame) {
  static const auto levels = [] {
    constexpr double white =
        203.0 / 10'000;  // Of paper, as a fraction of the peak (ITU-R BT.2408).
    std::array<std::uint8_t, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
      const double root = std::pow(static_cast<double>(i) / 255, 1 / 78.84375);
      const double light = std::pow(greater(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root),
                                    1 / 0.1593017578);
      table.at(i) = static_cast<std::uint8_t>(255 * std::pow(std::tanh(light / white), 1 / 2.2));
    }
    return table;
  }();
  for (std::uint8_t& level : frame.bytes) level = levels.at(level);
}

/// The number after `key` in a line, or 0.
double numberAfter(std::string_view line, std::string_view key) {
  const std::size_t at = line.find(key);
  return at == std::string_view::npos
             ? 0
             : std::strtod(std::string(line.substr(at + key.size(), 24)).c_str(), nullptr);
}

Vec2 sizeIn(std::string_view line) {
  line.remove_prefix(std::min(line.find(" s:"), line.size()));
  return {numberAfter(line, " s:"), numberAfter(line, "x")};
}

/// In square pixels. As in a browser, the side with the longer pixels is stretched.
Vec2 displaySizeIn(std::string_view line) {
  const std::string_view ratio = line.substr(std::min(line.find(" sar:"), line.size()));
  const double shape = numberAfter(ratio, " sar:") / numberAfter(ratio, "/");
  const auto [width, height] = sizeIn(line);
  if (!(shape > 0)) return {width, height};
  return {std::round(width * greater(shape, 1.0)), std::round(height / lesser(shape, 1.0))};
}

/// What ffmpeg has said so far.
struct DecoderLog {
  double seconds = 0;
  Vec2 fileSize;
  Vec2 shrunkSize;
  std::string firstError;
  bool isHdr = false;

  /// Reads on to the next frame's time. ffmpeg logs that before it writes the frame.
  std::optional<double> nextTime(ChildProcess& ffmpeg) {
    while (const std::optional<std::string> line = ffmpeg.nextMessage()) {
      const bool isFrame = line->find("] n:") != std::string::npos;
      if (line->starts_with("[info]   Duration: ")) {
        const std::string clock = line->substr(line->find(':'));
        seconds = 3600 * numberAfter(clock, ":") + 60 * numberAfter(clock.substr(1), ":") +
                  numberAfter(clock.substr(5), ":");
      }
      for (const std::string_view level : {"[error] ", "[fatal] "}) {
        if (firstError.empty() && line->find(level) != std::string::npos)
          firstError = line->substr(line->find(level) + level.size());
      }
      if (isFrame && line->starts_with("[showinfo@file ")) fileSize = displaySizeIn(*line);
      isHdr |= line->starts_with("[showinfo@file ") && line->find("smpte2084") != std::string::npos;
      if (!isFrame || !line->starts_with("[showinfo@shrunk ")) continue;
      if (shrunkSize.x == 0) shrunkSize = sizeIn(*line);  // ffmpeg keeps to the first size.
      return numberAfter(*line, " pts:") / 1e6;
    }
    return std::nullopt;
  }
};

[[noreturn]] void refuseVideo(const std::string& reason) {
  if (reason.starts_with("Unrecognized option"))
    fail("a video needs ffmpeg 5.1 or later (ffmpeg says: {reason})", printable(reason));
  if (reason.find("does not contain any stream") != std::string::npos)
    fail("it holds no pictures, and perhaps only sound");
  if (reason.find("whitelist") != std::string::npos)
    fail("it is a playlist, or another kind of file than a video; give the video itself");
  fail(
      "it is damaged, cut short or no video; copy it from the camera again (ffmpeg says: {reason})",
      printable(reason));
}

void feed(VideoJob& job, const std::string& path, const Progress& progress) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) fail("there is no such file");
  // Times count from the first frame, which a job that starts later must first look up.
  std::optional<double> zero;
  if (job.from > 0) {
    ChildProcess ffmpeg(decoderCommand(path, 0), ChildProcess::Pipe::Output);
    if (ffmpeg.hasOutput()) zero = DecoderLog().nextTime(ffmpeg);
  }
  ChildProcess ffmpeg(decoderCommand(path, zero.value_or(0) + job.from),
                      ChildProcess::Pipe::Output);
  DecoderLog log;
  std::optional<double> last;
  while (ffmpeg.hasOutput()) {
    const std::optional<double> time = log.nextTime(ffmpeg);
    if (!time) refuseVideo(tr("a frame has no time"));
    if (!last) job.begin(log.fileSize, log.seconds);
    Image frame(static_cast<int>(log.shrunkSize.x), static_cast<int>(log.shrunkSize.y));
    if (!ffmpeg.read(frame.bytes)) break;
    if (log.isHdr) toneMap(frame);
    zero = zero.value_or(*time);
    last = *time - *zero;
    job.add(*last, std::move(frame));
    progress(job.progress());
    if (job.cancelled || *last > job.to) return;
  }
  while (log.nextTime(ffmpeg)) {
  }
  const ChildProcess::Ending ending = ffmpeg.finish();
  if (!last && ending.failure)
    refuseVideo(log.firstError.empty() ? *ending.failure : log.firstError);
  // Many good files have small faults that do no harm, so a complaint counts only if frames are
  // missing.
  job.isCutShort = ending.failure || (!log.firstError.empty() && last < 0.8 * log.seconds);
}

}  // namespace

void decodeVideo(VideoJob& job, const std::string& path, const Progress& progress) {
  try {
    feed(job, path, progress);
    job.end(job.cancelled ? tr("it was stopped") : "");
  } catch (const Error& error) {
    job.end(error.what());
  } catch (const std::system_error& error) {
    job.end(
        tr("a video needs ffmpeg, which could not be started ({reason}); install it, as with 'sudo "
           "apt install ffmpeg', or open the video in the web page",
           error.code().message()));
  }
}

}  // namespace locus
