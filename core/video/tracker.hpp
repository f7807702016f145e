#pragma once

#include <deque>

#include "core/video/camera_motion.hpp"
#include "core/video/follower.hpp"
#include "core/video/footage.hpp"
#include "core/video/video_job.hpp"

namespace locus {

/// Follows the balls in a video. It holds only a stretch of frames at a time: it drops those that
/// repeat, steadies the others, finds their background, and hands them to the Follower.
class Tracker final : public VideoJob {
public:
  /// A ball is followed from each of `pointers`, whether or not it would be found unaided.
  Tracker(std::string file, std::vector<TrackPoint> pointers)
      : VideoJob(std::move(file), -infinity, infinity), footage_{.pointers = std::move(pointers)} {}

  [[nodiscard]] const Footage& footage() const { return footage_; }

private:
  struct Held {
    double time = 0;
    Image whole;
    Image half;
    double change = 0;  ///< Since the frame before, in levels summed over the pixels.
    Homography pose;    ///< From the first frame of the scene.
    bool moved = false;
  };
  void take(double time, Image frame) override;
  void finish() override;
  /// Holds the first of the arrived frames, unless it only repeats the one before.
  void holdNext();
  /// Follows the balls through the held frames, and lets the first `count` of those go.
  void track(std::size_t count);
  void survey(const Background& background, const Homography& toSteady);

  std::deque<Held> arrived_;  ///< They wait until the next ones show whether they are repeats.
  std::array<double, tracking::mostRepeats> lastChanges_{};
  std::deque<Held> held_;
  std::optional<CameraMotion> camera_;
  Homography keyPose_;
  std::size_t sinceKey_ = 0;
  Homography steadyPose_;                 ///< From the steady picture to the first held frame.
  std::optional<Background> background_;  ///< Of the last stretch, unless the scene has changed.
  Homography toBackground_;               ///< To that, from the first held frame.
  std::size_t mostMoving_ = 0;  ///< The marks of moving balls in the stretch that was surveyed.
  Follower follower_;
  Footage footage_;
};

}  // namespace locus
