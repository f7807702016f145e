#pragma once

#include <functional>
#include <map>

#include "core/video/tracker.hpp"

namespace locus {

/// Some frames of a video.
class Excerpt final : public VideoJob {
public:
  /// `wanted` are times of frames, in order.
  Excerpt(std::string file, std::vector<double> wanted);

  const std::vector<double> times;
  std::vector<std::shared_ptr<const Image>> frames;

private:
  void take(double time, Image frame) override;
  void finish() override {
    frames.resize(times.size(), frames.empty() ? std::make_shared<Image>(2, 2) : frames.back());
  }
};

/// What has been read from videos, and what is being read. One job runs at a time, which bounds the
/// memory.
class Videos {
public:
  /// Feeds a job with its frames. It may return before the job is done.
  using Decoder = std::function<void(const std::shared_ptr<VideoJob>&)>;

  explicit Videos(Decoder decode) : decode_(std::move(decode)) {}

  /// Null until it has been read. Throws Error if it cannot be.
  std::shared_ptr<const Footage> footage(const std::string& name,
                                         const std::vector<TrackPoint>& pointers = {});
  /// The frames at these times. While they are being read, it gives the latest of as many from the
  /// same video, or null.
  std::shared_ptr<const Excerpt> excerpt(const std::string& name, const std::vector<double>& times);

  /// How far the tracking has come, if any is going on.
  [[nodiscard]] std::optional<double> progress() const;
  [[nodiscard]] bool isBusy() const { return running_ != nullptr; }
  /// Whether a job has ended since this was last asked.
  bool takeNews();
  /// Gives up the job that is running.
  void stop();
  /// So that a file is read afresh.
  void forget(const std::string& name);

private:
  void start(const std::shared_ptr<VideoJob>& job);

  Decoder decode_;
  std::shared_ptr<VideoJob> running_;
  std::map<std::string, std::shared_ptr<Tracker>> trackers_;  ///< Null for a video that waits.
  std::deque<std::shared_ptr<Excerpt>> excerpts_;             ///< The latest first.
};

/// Sound and playlists are among them so that the decoder can say what they are.
inline constexpr auto videoExtensions = std::to_array<std::string_view>(
    {".mp4",  ".m4v", ".mov", ".avi", ".mkv", ".webm", ".wmv", ".mpg", ".mpeg", ".3gp", ".mts",
     ".m2ts", ".ts",  ".ogv", ".flv", ".gif", ".m4a",  ".mp3", ".wav", ".m3u",  ".m3u8"});

/// Whether a file's name is that of a video, or of the example.
bool isVideoName(const std::string& path);

}  // namespace locus
