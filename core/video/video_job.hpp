#pragma once

#include <atomic>
#include <string>

#include "core/base/image.hpp"
#include "core/math/vec2.hpp"

namespace locus {

/// Something that needs a video's frames. The host decodes them, perhaps on another thread, so
/// nothing but `progress` may be read until the job is done.
class VideoJob {
public:
  VideoJob(std::string file, double first, double last)
      : name(std::move(file)), from(first), to(last) {}
  VideoJob(const VideoJob&) = delete;
  VideoJob& operator=(const VideoJob&) = delete;
  virtual ~VideoJob() = default;

  /// Before the first frame. Takes the size of the upright picture, and the length in seconds or 0
  /// if that is unknown. Throws Error if either is past its limit.
  void begin(Vec2 size, double seconds);
  /// Frames come in order, upright, and shrunk to about `tracking::workingPixels`. Times are
  /// seconds from the first frame.
  void add(double time, Image frame);
  /// After the last frame, or with the reason why there are no more.
  void end(std::string failure = {});

  [[nodiscard]] bool isDone() const { return done_; }
  [[nodiscard]] double progress() const { return progress_; }
  /// Empty if it succeeded.
  [[nodiscard]] const std::string& error() const { return error_; }

  const std::string name;
  /// Frames outside these times are not needed.
  const double from;
  const double to;
  /// Tells the host to stop decoding.
  std::atomic<bool> cancelled = false;
  /// The host sets this if the file is damaged after the frames that it gave.
  bool isCutShort = false;

protected:
  virtual void take(double time, Image frame) = 0;
  virtual void finish() {}
  [[nodiscard]] Vec2 fileSize() const { return size_; }

private:
  Vec2 size_;
  double seconds_ = 0;
  double lastTime_ = -infinity;
  std::string error_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> done_ = false;
};

}  // namespace locus
