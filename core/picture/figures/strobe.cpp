#include "core/base/jpeg.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/figures/track_figures.hpp"

namespace locus {
namespace {

/// More would run together, and each is a frame that must be held.
constexpr std::size_t mostExposures = 14;
constexpr std::size_t mostFilmFrames = 60;

/// A shot's part of its video.
class FilmedShot {
public:
  FilmedShot(const Recording& recording, const Collision& hit)
      : recording_(&recording), hit_(&hit) {
    const auto& [striker, target] = hit_->balls;
    // It ends when both balls have all but stopped, or left their fitted paths.
    const double end = greater(striker.after.farTime, target.after.farTime);
    const auto travel = [&](const FittedBall& ball, double time) {
      return length(placeOf(ball, end) - placeOf(ball, time));
    };
    double last = end;
    for (std::size_t i = frameAt(end); i > frameAt(hit_->time) + 1; --i) {
      if (greater(travel(striker, timeOf(i)), travel(target, timeOf(i))) < hit_->distance() / 100)
        last = timeOf(i);
    }
    first_ = frameAt(striker.before.farTime);
    last_ = frameAt(last);
  }

  /// Evenly spaced, with one at the hit.
  [[nodiscard]] std::vector<std::size_t> frames(std::size_t stride) const {
    std::vector<std::size_t> all;
    for (std::size_t i =
             first_ + (frameAt(hit_->time) - std::min(first_, frameAt(hit_->time))) % stride;
         i < last_; i += stride)
      all.push_back(i);
    all.push_back(last_);
    return all;
  }
  [[nodiscard]] std::vector<std::size_t> filmFrames() const {
    return frames(1 + (last_ - first_) / mostFilmFrames);
  }

  /// The faster ball moves by about its own width from one to the next.
  [[nodiscard]] std::vector<std::size_t> exposures() const {
    const double frame = (timeOf(last_) - timeOf(first_)) /
                         static_cast<double>(std::max<std::size_t>(last_ - first_, 1));
    const double stride = hit_->distance() / (frame * greater(length(hit_->striker.outgoing),
                                                              length(hit_->target.outgoing)));
    return frames(std::max(1 + (last_ - first_) / mostExposures,
                           static_cast<std::size_t>(lesser(stride + 0.5, 1000.0))));
  }

  /// Around the paths, as large as a room of this shape allows, and within the video's picture.
  [[nodiscard]] Rect area(Vec2 shape) const {
    Rect paths = Rect::empty();
    for (const FittedBall& ball : hit_->balls) {
      for (std::size_t i = first_; i <= last_; ++i)
        paths.include(Rect::around(placeOf(ball, timeOf(i)), hit_->distance()));
    }
    const Vec2 half = shape * (greater(paths.width() / shape.x, paths.height() / shape.y) / 2);
    const Vec2 size = recording_->footage->size;
    Rect seen = Rect::empty();
    for (const Vec2 corner : {Vec2{}, {size.x, 0}, size, {0, size.y}}) {
      const bool isOnTable = recording_->fromFile.depth(corner) > 0;
      seen.include(isOnTable ? Rect::around(recording_->fromFile(corner), 0)
                             : paths.grown(length(half)));
    }
    return {seen.clamp(paths.centre() - half), seen.clamp(paths.centre() + half)};
  }

  /// The last of `shown` fills the photograph, and the balls of the others are laid into it. They
  /// are among the frames to `read`. Returns false while those are being read.
  bool expose(Image& photo, const Homography& toTable, Videos& videos,
              const std::vector<std::size_t>& read, std::span<const std::size_t> shown) const {
    const Footage& footage = *recording_->footage;
    std::vector<double> times =
        transformed(read, [&](const std::size_t frame) { return footage.frames[frame].time; });
    const std::shared_ptr<const Excerpt> excerpt = videos.excerpt(footage.name, times);
    if (!excerpt || excerpt->times != times) return false;
    const Homography toPhoto = toTable.inverse();
    const auto lay = [&](std::size_t frame, Vec2 centre, double radius, double opacity) {
      const Image& source = *excerpt->frames[indexIn(read, frame)];
      const Homography toSource =
          footage.toImage(frame, source).after(recording_->fromFile.inverse()).after(toTable);
      forPixels(photo, Rect::around(centre, radius), [&](int x, int y, Vec2 place) {
        const Vec2 from = toSource(place);
        const double share =
            opacity * std::clamp(6 * (1 - length(place - centre) / radius), 0.0, 1.0);
        if (boundsOf(source).contains(from))
          setPixel(photo, x, y, mixed(pixelAt(photo, x, y), colourAt(source, from), share));
      });
    };
    lay(shown.back(), {}, 2 * length(boundsOf(photo).size()), 1);
    for (const FittedBall& ball : hit_->balls) {
      const double radius = 1.25 * recording_->tracks[ball.track].radius.value_or(0);
      Vec2 last{infinity, infinity};
      for (const std::size_t frame : shown) {
        const Vec2 place = placeOf(ball, timeOf(frame));
        if (length(place - last) < radius / 2 && frame != shown.back()) continue;
        lay(frame, toPhoto(place), radius * sqrt(abs(toPhoto.areaScale(place))), 0.9);
        last = place;
      }
    }
    return true;
  }

  [[nodiscard]] double timeOf(std::size_t frame) const { return recording_->frameTimes[frame]; }

private:
  [[nodiscard]] std::size_t frameAt(double time) const { return nearestFrame(*recording_, time); }
  /// The mark that is nearest in time.
  [[nodiscard]] Vec2 placeOf(const FittedBall& ball, double time) const {
    return std::ranges::min_element(recording_->tracks[ball.track].marks, {},
                                    [&](const TrackPoint& mark) { return abs(mark.time - time); })
        ->position;
  }

  const Recording* recording_;
  const Collision* hit_;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
};

/// The part of the table around a shot, from the video or else from its strobe picture.
Backdrop backdropOf(const ShownRecordings& recordings, const FilmedShot& shot, Vec2 shape,
                    const std::vector<std::size_t>& read, std::span<const std::size_t> shown) {
  const Rect area = shot.area(shape);
  if (!(area.width() * area.height() > 0)) return {area};
  const double scale = sqrt(tracking::workingPixels / (area.width() * area.height()));
  auto photo =
      std::make_shared<Image>(static_cast<int>(std::ceil(lesser(area.width() * scale, 4000.0))),
                              static_cast<int>(std::ceil(lesser(area.height() * scale, 4000.0))));
  const Homography toTable = Homography::scaling(
      {area.width() / photo->width, -area.height() / photo->height}, {area.min.x, area.max.y});
  if (recordings.hasVideo() && shot.expose(*photo, toTable, *recordings.videos, read, shown))
    return {area, photo};
  const std::shared_ptr<const Image> strobe = fromJpegText(recordings.source->strobe);
  const Recording& video = recordings.file->recording;
  // It may be of another hit in the same video.
  const double pictured =
      shot.timeOf(video.footage->frameAt(recordings.source->strobeTime.value_or(0)));
  const FittedBall& striker = recordings.shot().collision.balls[0];
  if (!strobe || pictured < striker.before.farTime || pictured > striker.after.farTime)
    return {area};
  const Homography toStrobe =
      video.footage->steadyTo(*strobe).after(video.fromFile.inverse()).after(toTable);
  forPixels(*photo, boundsOf(*photo), [&](int x, int y, Vec2 place) {
    if (boundsOf(*strobe).contains(toStrobe(place)))
      setPixel(*photo, x, y, colourAt(*strobe, toStrobe(place)));
  });
  return {area, photo};
}

}  // namespace

void keepStrobe(RecordingSource& source, const RecordedFile& file, const Collision* hit,
                Videos& videos) {
  if (!source.footage || !source.isAtHand) return;
  const Footage& footage = *source.footage;
  const Recording& video = file.recording;
  const double time =
      footage.frames[hit != nullptr ? nearestFrame(video, hit->time) : footage.frames.size() / 2]
          .time;
  if (source.strobeTime == time) return;
  const double scale =
      lesser(sqrt(tracking::workingPixels / (footage.size.x * footage.size.y)), 1.0);
  Image photo(static_cast<int>(footage.size.x * scale), static_cast<int>(footage.size.y * scale));
  const Homography toSteady = footage.steadyTo(photo).inverse();
  bool isWhole = false;
  if (hit != nullptr) {
    const FilmedShot shot(video, *hit);
    const std::vector<std::size_t> frames = shot.exposures();
    isWhole = shot.expose(photo, video.fromFile.after(toSteady), videos, frames, frames);
  } else if (const auto one = videos.excerpt(footage.name, {time});
             one && one->times.front() == time) {
    isWhole = true;
    const Image& frame = *one->frames.front();
    photo = resampled(
        frame,
        footage.toImage(footage.frameAt(time), frame).after(footage.steadyTo(frame).inverse()),
        {1, 1, 1});
  }
  // If nothing is being read either, the file has gone.
  source.isAtHand = isWhole || videos.isBusy();
  if (!isWhole) return;
  source.strobe = toJpegText(photo);
  source.strobeTime = time;
}

/// The multiple-exposure photograph of a shot, seen from straight above, under its marks and
/// angles.
Picture strobeFigure(const ShownRecordings& recordings, const Appearance& look) {
  if (!recordings.file->recording.footage)
    fail("--figure strobe is a photograph, so it needs a video; use shot for a table");
  const FilmedShot shot(recordings.file->recording, recordings.shot().collision);
  const std::vector<std::size_t> exposures = shot.exposures();
  return measuredShotOver(recordings, look, [&](Vec2 shape) {
    return backdropOf(recordings, shot, shape, exposures, exposures);
  });
}

Film strobeFilm(const ShownRecordings& recordings, const Appearance& look) {
  constexpr std::size_t heldAtEnd = 24;  // Frames, in which the whole photograph can be read.
  const Picture last = strobeFigure(recordings, look);
  const FilmedShot shot(recordings.file->recording, recordings.shot().collision);
  const std::vector<std::size_t> frames = shot.filmFrames();
  return {frames.size() + heldAtEnd, [=](std::size_t i) {
            if (i >= frames.size()) return FilmFrame{last};
            return FilmFrame{measuredShotOver(recordings, look, [&](Vec2 shape) {
              Backdrop backdrop = backdropOf(recordings, shot, shape, frames, {&frames[i], 1});
              backdrop.until = shot.timeOf(frames[i]);
              return backdrop;
            })};
          }};
}

}  // namespace locus
