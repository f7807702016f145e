#include "core/base/jpeg.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/track_figures.hpp"

namespace locus {
namespace {

/// Frames are read in runs of this many, so that stepping through them seldom waits.
constexpr std::size_t framesPerRun = 12;

/// The frame, or while that is being read the nearest that is at hand. Sets `frame` to the one that
/// it gives.
std::shared_ptr<const Image> imageNear(Videos& videos, const Footage& footage, std::size_t& frame) {
  std::vector<double> times(framesPerRun);
  for (std::size_t i = 0; i < framesPerRun; ++i)
    times[i] =
        footage.frames[std::min(frame - frame % framesPerRun + i, footage.frames.size() - 1)].time;
  const std::shared_ptr<const Excerpt> run = videos.excerpt(footage.name, times);
  if (!run) return nullptr;
  const auto nearest = std::ranges::min_element(
      run->times, {}, [&](double time) { return abs(time - footage.frames[frame].time); });
  frame = footage.frameAt(*nearest);
  return run->frames[static_cast<std::size_t>(nearest - run->times.begin())];
}

/// The strobe picture, as the camera saw the table in this frame.
std::shared_ptr<const Image> strobeIn(const RecordingSource& source, std::size_t frame) {
  const std::shared_ptr<const Image> strobe = fromJpegText(source.strobe);
  if (!strobe) return nullptr;
  const Footage& footage = *source.footage;
  return std::make_shared<const Image>(
      resampled(*strobe, footage.steadyTo(*strobe).after(footage.toImage(frame, *strobe).inverse()),
                {1, 1, 1}));
}

/// A square above the finger, which shows what is under it.
void drawMagnifier(Canvas& canvas, const Rect& room, Vec2 finger, const Rect& photo,
                   const std::shared_ptr<const Image>& image) {
  constexpr double times = 3;
  const double half = lesser(canvas.px(70), room.height() / 5);
  const double way = finger.y - 3 * half > room.min.y ? -1 : 1;
  const Vec2 centre = room.grown(-half).clamp(finger + Vec2{0, 2 * half * way});
  canvas.fill(canvas.theme().ink, Rect::around(centre, half + 2));
  canvas.clip(Rect::around(centre, half));
  canvas.photo({centre + (photo.min - finger) * times, centre + (photo.max - finger) * times},
               image);
  for (const Vec2 arm : {Vec2{half, 0}, {0, half}})
    canvas.line({canvas.theme().accent, 1.5}, {centre - arm, centre + arm});
}

}  // namespace

std::size_t shownFrame(const ShownRecordings& recordings) {
  const RecordedFile& file = *recordings.file;
  if (recordings.time) return file.recording.footage->frameAt(*recordings.time);
  if (file.hits.empty()) return file.recording.frameTimes.size() / 2;
  return nearestFrame(file.recording, recordings.shots.empty() ? file.hits.front().time
                                                               : recordings.shot().collision.time);
}

Picture videoFigure(const ShownRecordings& recordings, const Appearance& look) {
  const RecordedFile& file = *recordings.file;
  const Recording& video = file.recording;
  const Footage& footage = *video.footage;
  std::size_t frame = shownFrame(recordings);
  const std::shared_ptr<const Image> image = recordings.hasVideo()
                                                 ? imageNear(*recordings.videos, footage, frame)
                                                 : strobeIn(*recordings.source, frame);
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, recordingLabel(printable(file.name())));
  topLine(canvas, room, {theme.ink},
          tr("At {time} s · tracks: {tracks} · hits: {hits}", fixed(footage.frames[frame].time, 2),
             video.tracks.size(), file.hits.size()));
  // The angle stands here too, so that the effect of a correction shows at once.
  if (!recordings.shots.empty() && recordings.shot().separation && look.shows(Part::Answer))
    topLine(canvas, room, {theme.accent, TextStyle::large},
            degreesLabel(recordings.shot().separation->angle, 1));
  SceneView view(canvas, room, {{0, -footage.size.y}, {footage.size.x, 0}}, look.camera);
  const auto ofFrame = [&](Vec2 pixel) { return view.toPixel(Viewport::flip(pixel)); };
  const Homography toFrame = footage.frames[frame].pose.after(video.fromFile.inverse());
  const Rect photo{ofFrame({}), ofFrame(footage.size)};
  if (image) canvas.photo(photo, image);
  const auto ringAround = [&](const Pen& pen, Vec2 place, double radius, const std::string& name,
                              double side) {
    const double pixels = radius * sqrt(abs(toFrame.areaScale(place))) * view.viewport().scale;
    canvas.ring(pen, ofFrame(toFrame(place)), pixels);
    canvas.labelBeside({pen.color, TextStyle::small}, name,
                       ofFrame(toFrame(place)) + Vec2{0, side * pixels}, {0, side});
  };
  // Each name goes on the side away from the other balls.
  Rect balls = Rect::empty();
  for (const Track& track : video.tracks) {
    for (const TrackPoint& mark :
         marksBetween(track, video.frameTimes[frame], video.frameTimes[frame]))
      balls.include(toFrame(mark.position));
  }
  const double middle = balls.centre().y;
  for (std::size_t i = 0; i < video.tracks.size(); ++i) {
    const Track& track = video.tracks[i];
    Path dots;
    for (const TrackPoint& mark : track.marks) dots.push_back(ofFrame(toFrame(mark.position)));
    canvas.dots(theme.series(i), i % 2 == 0 ? Marker::Disc : Marker::Diamond, canvas.px(2.4), dots);
    for (const TrackPoint& mark :
         marksBetween(track, video.frameTimes[frame], video.frameTimes[frame]))
      ringAround({theme.series(i), 2}, mark.position, track.radius.value_or(0), track.name,
                 toFrame(mark.position).y < middle ? -1 : 1);
  }
  for (std::size_t i = 0; i < file.hits.size() && file.hits.size() > 1; ++i) {
    const Collision& hit = file.hits[i];
    const bool isShown = !recordings.shots.empty() && recordings.shot().hit == i + 1;
    ringAround({theme.ink, 1.5, isShown ? Dash::Solid : Dash::Dashed},
               (hit.striker.position + hit.target.position) / 2, 1.4 * hit.distance(),
               tr("hit {number}", i + 1), -1);
  }
  for (const TrackPoint& pointer : recordings.marks.pointers)
    canvas.dots(theme.accent, Marker::Diamond, canvas.px(6), {ofFrame(pointer.position)});
  for (std::size_t i = 0; recordings.marks.corners && i < 4; ++i) {
    const auto corner = [&](std::size_t k) {
      return ofFrame(footage.frames[frame].pose(recordings.marks.corners->at(k % 4)));
    };
    canvas.line({theme.tool, 2}, {corner(i), corner(i + 1)});
    canvas.ring({theme.tool, 3}, corner(i), canvas.px(12));
    canvas.labelBeside({theme.tool}, std::to_string(i + 1), corner(i), corner(i + 2) - corner(i));
  }
  if (recordings.marks.magnified && image)
    drawMagnifier(canvas, room, ofFrame(*recordings.marks.magnified), photo, image);
  return canvas.finish();
}

}  // namespace locus
