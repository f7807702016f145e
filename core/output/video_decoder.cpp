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

std::vector<std::string> decoderCommand(const VideoJob& job) {
  // The filter showinfo logs each frame's time and size: those of the file, and then those after
  // shrinking.
  const std::string filters = fmt::format(
      "settb=AVTB,showinfo@file=checksum=0,scale=w='2*trunc(min(iw*sar,sqrt({}*dar))/"
      "2)':h='2*trunc(ow/dar/2)':flags=area,showinfo@shrunk=checksum=0",
      tracking::workingPixels);
  // clang-format off
  return {"ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+info", "-xerror",
          // A playlist could name other files, or addresses on the network.
          "-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi,asf,mpeg,mpegts,ogg,flv,gif,mp3,wav",
          "-max_pixels", std::to_string(limits::longestImageSide * limits::longestImageSide),
          "-copyts", "-start_at_zero", job.from > 0 ? "-ss" : "-itsoffset", fixed(greater(job.from, 0.0), 6),
          "-i", "file:" + job.name, "-map", "0:V:0", "-vf", filters,
          // No frame is repeated or dropped to reach a steady rate.
          "-vsync", "passthrough", "-enc_time_base", "1/1000000", "-f", "rawvideo", "-pix_fmt", "rgb24", "pipe:1"};
  // clang-format on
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

/// What ffmpeg has said so far.
struct DecoderLog {
  double seconds = 0;
  Vec2 fileSize;
  Vec2 shrunkSize;
  std::string firstError;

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
      if (isFrame && line->starts_with("[showinfo@file ")) fileSize = sizeIn(*line);
      if (!isFrame || !line->starts_with("[showinfo@shrunk ")) continue;
      if (shrunkSize.x == 0) shrunkSize = sizeIn(*line);  // ffmpeg keeps to the first size.
      return numberAfter(*line, " pts:") / 1e6;
    }
    return std::nullopt;
  }
};

[[noreturn]] void refuseVideo(const std::string& reason) {
  if (reason.find("matches no streams") != std::string::npos)
    throw Error(tr("it holds no pictures, and perhaps only sound"));
  if (reason.find("whitelist") != std::string::npos)
    throw Error(
        tr("it is a playlist, or another kind of file than a video; give the video itself"));
  throw Error(tr(
      "it is damaged, cut short or no video; copy it from the camera again (ffmpeg says: {reason})",
      {{"reason", printable(reason)}}));
}

void feed(VideoJob& job, const Progress& progress) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(job.name, ignored))
    throw Error(tr("there is no such file"));
  ChildProcess ffmpeg(decoderCommand(job), ChildProcess::Pipe::Output);
  DecoderLog log;
  double last = -infinity;
  while (ffmpeg.hasOutput()) {
    const std::optional<double> time = log.nextTime(ffmpeg);
    if (!time) refuseVideo("a frame has no time");
    if (last == -infinity) job.begin(log.fileSize, log.seconds);
    Image frame(static_cast<int>(log.shrunkSize.x), static_cast<int>(log.shrunkSize.y));
    if (!ffmpeg.read(frame.bytes)) break;
    job.add(last = *time, std::move(frame));
    progress(job.progress());
    if (job.cancelled || *time > job.to) return;
  }
  while (log.nextTime(ffmpeg)) {
  }
  const ChildProcess::Ending ending = ffmpeg.finish();
  // Many good files have small faults that do no harm, so a complaint counts only if frames are
  // missing.
  if (ending.failure || (!log.firstError.empty() && last < 0.8 * log.seconds))
    refuseVideo(log.firstError.empty() ? *ending.failure : log.firstError);
}

}  // namespace

void decodeVideo(VideoJob& job, const Progress& progress) {
  try {
    feed(job, progress);
    job.end(job.cancelled ? tr("it was stopped") : "");
  } catch (const Error& error) {
    job.end(error.what());
  } catch (const std::system_error& error) {
    job.end(
        tr("a video needs ffmpeg, which could not be started ({reason}); install it, as with 'sudo "
           "apt install ffmpeg', or open the video in the web page",
           {{"reason", error.code().message()}}));
  }
}

}  // namespace locus
