#include "core/base/jpeg.hpp"
#include "core/picture/figures/track_figures.hpp"

namespace locus {

std::shared_ptr<const Image> thumbnailOf(const RecordingSource& source, const RecordedFile& file) {
  constexpr int side = 96;  // Pixels, which is sharp on a phone.
  const std::shared_ptr<const Image> strobe = fromJpegText(source.strobe);
  const Recording& recording = file.recording;
  const Homography toFile = strobe ? recording.fromFile.inverse() : Homography::scaling({1, -1});
  Rect paths = Rect::empty();
  for (const Track& track : recording.tracks) {
    for (const TrackPoint& mark : track.marks) paths.include(toFile(mark.position));
  }
  if (strobe && !std::isnormal(length(paths.size()))) paths = {{}, source.footage->size};
  if (!std::isnormal(length(paths.size()))) return nullptr;
  const Rect square = Rect::around(paths.centre(), 0.6 * greater(paths.width(), paths.height()));
  const double scale = square.width() / side;

  const Theme theme = themeNamed(ThemeName::Dark);
  const auto rgbOf = [](Color color) {
    return rgbAt(std::array{color.red, color.green, color.blue}.data());
  };
  auto image = std::make_shared<Image>(side, side);
  const Image small = strobe ? shrunk(*strobe, length(source.footage->size) / scale / 2) : Image();
  forPixels(*image, boundsOf(*image), [&](int x, int y, Vec2 pixel) {
    const Vec2 from = strobe ? (square.min + pixel * scale) * (small.width / source.footage->size.x)
                             : Vec2{-1, -1};
    setPixel(*image, x, y,
             boundsOf(small).contains(from) ? colourAt(small, from) : rgbOf(theme.background));
  });
  for (std::size_t i = 0; i < recording.tracks.size() && !strobe; ++i) {
    for (const TrackPoint& mark : recording.tracks[i].marks)
      forPixels(
          *image, Rect::around((toFile(mark.position) - square.min) / scale, 1),
          [&](int x, int y, Vec2 /*pixel*/) { setPixel(*image, x, y, rgbOf(theme.series(i))); });
  }
  return image;
}

}  // namespace locus
