#pragma once

#include <optional>
#include <string>

#include "core/tracks/recording.hpp"
#include "core/video/trace.hpp"

namespace locus {

struct FilmedFrame {
  double time = 0;
  Homography pose;  ///< From the steady picture to this frame, which a hand-held camera shifts.
};

/// What the tracker found in a video. Places are in the *steady picture*: pixels of the upright
/// file from its top left, as they were in the first frame.
struct Footage {
  std::string name;
  Vec2 size;
  std::vector<FilmedFrame> frames = {};  ///< Without those that only repeat the one before.
  std::size_t repeats = 0;
  bool isCutShort = false;
  std::vector<Trace> traces = {};
  std::vector<SeenDisc> resting = {};  ///< Of about the size of those that move.
  std::optional<std::array<Vec2, 4>> sheet = {};
  std::vector<TrackPoint> pointers = {};  ///< From which balls were followed. They are not stored.

  /// From the steady picture to the pixels of an image of it.
  [[nodiscard]] Homography steadyTo(const Image& image) const {
    return Homography::scaling({image.width / size.x, image.height / size.y});
  }
  /// From the steady picture to the pixels of one frame's image.
  [[nodiscard]] Homography toImage(std::size_t frame, const Image& image) const {
    return steadyTo(image).after(frames[frame].pose);
  }

  /// The place in `frames` of the one that is nearest to `time`.
  [[nodiscard]] std::size_t frameAt(double time) const {
    const auto next =
        std::ranges::lower_bound(frames.begin() + 1, frames.end(), time, {}, &FilmedFrame::time);
    const bool isNearer = next != frames.end() && next->time - time < time - (next - 1)->time;
    return static_cast<std::size_t>(next - frames.begin()) - (isNearer ? 0 : 1);
  }
};

}  // namespace locus
