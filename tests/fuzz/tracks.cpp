// A track file, read, measured and drawn.

#include <cstdint>

#include "core/picture/figures/track_figures.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace locus;
  ReadingHints hints;
  if (size % 2 == 0) hints.fps = 30;
  if (size % 7 == 0) hints.columns = size % 3 == 0 ? "t,x1,x2,-,y1,y2" : "1,2,3,4,5";
  try {
    const Recording file = readTracks(std::string(data, data + size), "", hints);
    const RecordedFile whole{{""}, file, findHits(file)};
    tracksFigure({.file = &whole}, {.size = {480, 270}});
    if (whole.hits.empty()) return 0;
    const Measurement shot = measure(file, whole.hits.front(), "", {});
    motionFigure({{&shot, 1}}, {.size = {480, 270}});
    const double separation =
        shot.separation ? (shot.separation->angle + shot.separation->uncertainty).radians() : 0;
    if (!std::isfinite(separation + shot.restitution + shot.momentumChange + shot.energyChange))
      std::abort();
    measuredShotFigure({{&shot, 1}}, {.size = {480, 270}});
    measuredAnglesFigure({{&shot, 1}}, {.size = {480, 270}});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
