#pragma once

#include <deque>
#include <memory>

#include "core/video/camera_motion.hpp"
#include "core/video/footage.hpp"
#include "core/video/video_job.hpp"

namespace locus {

/// Follows the round things in a video. It holds only the latest frames: it steadies them, finds
/// their background, locates the discs in each and links those into traces.
class Tracker final : public VideoJob {
public:
  explicit Tracker(std::string file) : VideoJob(std::move(file), -infinity, infinity) {}

  [[nodiscard]] const Footage& footage() const { return footage_; }

private:
  struct Held {
    double time = 0;
    Image whole;
    Image half;

    Homography pose;  ///< From the first frame of the scene.
    bool moved = false;
  };
  /// A frame whose discs wait until the next frames show whether it only repeats the one before.
  struct Located {
    FilmedFrame frame;
    std::vector<SeenDisc> discs;
    double change =
        0;  ///< Of the foreground since the frame before, in levels summed over the pixels.
  };
  /// The frames that share one background.
  struct Part {
    Background background;
    std::deque<AlignedFrame> waiting;
    Homography toFile;                 ///< From working pixels to those of the file.
    Homography toSteady;               ///< From the background.
    std::vector<SeenDisc> round = {};  ///< The plainly round discs that were seen.
  };
  void take(double time, Image frame) override;
  void finish() override;
  /// Finds the background of the held frames, against which the first `count` of them will be
  /// tracked.
  void beginPart(std::size_t count);
  /// Locates the discs of the first held frame, and lets it go.
  void locateNext();
  void endPart();
  void linkNext();
  void endScene();

  std::deque<Held> held_;
  std::optional<Part> part_;
  std::optional<CameraMotion> camera_;
  Homography keyPose_;
  std::size_t sinceKey_ = 0;
  Homography steadyPose_;  ///< From the steady picture to the first frame of the next part.
  std::vector<std::uint8_t> lastContrasts_;
  std::deque<Located> located_;
  std::array<double, tracking::mostRepeats> lastChanges_{};
  std::size_t mostRound_ =
      0;  ///< The plainly round discs in the part of the video where the table was surveyed.
  Linker linker_;
  Footage footage_;
};

}  // namespace locus
