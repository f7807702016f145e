#pragma once

#include <vector>

#include "core/video/pixels.hpp"

namespace locus {

/// Follows a hand-held camera, by aligning frames with one key frame (Lucas and Kanade, 1981).
class CameraMotion {
public:
  explicit CameraMotion(const Image& key);

  struct Alignment {
    Homography pose;     ///< From places in the key frame to places in this one.
    bool moved = false;  ///< Whether the table fits clearly better so than with a camera at rest.
  };
  /// Frames must come in order, since each search starts from the last.
  Alignment align(const Image& frame);

private:
  /// A place where the key frame's brightness changes quickly.
  struct Feature {
    Vec2 place;
    Vec2 slope;
    double brightness = 0;
  };
  static std::vector<Feature> featuresOf(const Image& image);
  static std::vector<double> missesOf(const std::vector<Feature>& features, const Image& frame,
                                      const Homography& pose);
  static Homography improved(const std::vector<Feature>& features, const Image& frame,
                             Homography pose);

  std::vector<Feature> fine_;
  std::vector<Feature> coarse_;  ///< At a quarter of the size, which lets a search reach farther.
  Homography pose_;
};

/// What undoes a flicker: the factor for each colour that makes most of `frame` as bright as
/// `reference`.
Rgb gainOf(const Image& frame, const Homography& pose, const Image& reference);

/// The median difference between two frames of one size.
double typicalChange(const Image& a, const Image& b);

}  // namespace locus
