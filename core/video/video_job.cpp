#include "core/video/video_job.hpp"

#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"

namespace locus {

void VideoJob::begin(Vec2 size, double seconds) {
  if (greater(size.x, size.y) > limits::longestImageSide ||
      lesser(size.x, size.y) < limits::lowestVideo)
    fail("its picture is {}x{}; each side must be from {} to {} pixels", size.x, size.y,
         limits::lowestVideo, limits::longestImageSide);
  if (seconds > limits::videoSeconds)
    fail("it lasts {minutes} minutes, and the limit is {most}; trim it to the shot",
         rough(seconds / 60), limits::videoSeconds / 60);
  size_ = size;
  seconds_ = seconds;
}

void VideoJob::add(double time, Image frame) {
  if (time > limits::videoSeconds) begin(size_, time);
  if (!(time > lastTime_)) return;
  lastTime_ = time;
  progress_ = seconds_ > 0 ? lesser(time / seconds_, 1.0) : 0;
  take(time, std::move(frame));
}

void VideoJob::end(std::string failure) {
  if (failure.empty() && lastTime_ == -infinity) failure = tr("it holds no pictures");
  if (failure.empty()) {
    finish();
  } else {
    error_ = printable(name) + ": " + failure;
  }
  done_ = true;
}

}  // namespace locus
