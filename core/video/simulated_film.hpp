#pragma once

#include <string_view>

#include "core/physics/table_path.hpp"
#include "core/video/pixels.hpp"

namespace locus {

/// The name by which the example opens wherever a video can.
inline constexpr std::string_view exampleFilmName = "simulated-coins";

/// How a simulated film is made. Lengths are metres, and times are seconds.
struct Filming {
  double offset = 0.014;
  double speed = 0.8;  ///< At the hit.
  double restitution = 0.85;
  double fps = 60;
  double seconds = 1.1;
  int width = 960;   ///< The height is 9/16 of it.
  double tilt = 0;   ///< Of the camera, in degrees.
  double drift = 0;  ///< How far a hand-held camera wanders.
  bool alike = false;
  bool sheet = false;
};

/// A film of one coin flicked at another on a wooden desk, rendered from the simulation with blur,
/// shadows and noise.
class SimulatedFilm {
public:
  explicit SimulatedFilm(const Filming& filming = {});

  [[nodiscard]] std::size_t frameCount() const {
    return static_cast<std::size_t>(filming_.seconds * filming_.fps);
  }
  [[nodiscard]] double timeOf(std::size_t frame) const {
    return static_cast<double>(frame) / filming_.fps;
  }
  [[nodiscard]] Image frame(std::size_t number) const;
  /// Of the A4 sheet, in the first frame.
  [[nodiscard]] std::array<Vec2, 4> corners() const;
  /// Where the striker starts and ends, and then the target, in widths of the picture.
  [[nodiscard]] std::vector<Vec2> ends() const;

private:
  [[nodiscard]] Homography viewAt(double time) const;
  [[nodiscard]] Image desk(const Homography& view) const;
  [[nodiscard]] Vec2 coinAt(std::size_t coin, double time) const;

  Filming filming_;
  std::array<TablePath, 2> paths_;  ///< After the hit.
  Image desk_;
};

}  // namespace locus
