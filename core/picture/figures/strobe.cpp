#include "core/picture/figures/track_figures.hpp"

namespace locus {
namespace {

/// More would run together, and each is a frame that must be held.
constexpr std::size_t mostExposures = 14;
constexpr std::size_t mostFilmFrames = 60;

/// A shot's part of its video.
class FilmedShot {
public:
  explicit FilmedShot(const ShownRecordings& recordings)
      : recording_(&recordings.file->recording),
        hit_(&recordings.shot().collision),
        videos_(recordings.videos) {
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

  /// The last of `shown` fills the photograph, and the balls of the others are laid into it. Null
  /// while they are being read.
  [[nodiscard]] std::shared_ptr<const Image> photograph(const Rect& area,
                                                        const std::vector<std::size_t>& read,
                                                        std::span<const std::size_t> shown) const {
    const Footage& footage = *recording_->footage;
    std::vector<double> times;
    times.reserve(read.size());
    for (const std::size_t frame : read) times.push_back(footage.frames[frame].time);
    const std::shared_ptr<const Excerpt> excerpt = videos_->excerpt(footage.name, times);
    if (!excerpt || excerpt->times != times || !(area.width() * area.height() > 0)) return nullptr;
    const double scale = sqrt(tracking::workingPixels / (area.width() * area.height()));
    auto photo =
        std::make_shared<Image>(static_cast<int>(std::ceil(lesser(area.width() * scale, 4000.0))),
                                static_cast<int>(std::ceil(lesser(area.height() * scale, 4000.0))));
    const Homography toTable = Homography::scaling(
        {area.width() / photo->width, -area.height() / photo->height}, {area.min.x, area.max.y});
    const auto expose = [&](std::size_t frame, Vec2 centre, double radius, double opacity) {
      const Image& source =
          *excerpt->frames[static_cast<std::size_t>(std::ranges::find(read, frame) - read.begin())];
      const Homography toSource =
          footage.toImage(frame, source).after(recording_->fromFile.inverse()).after(toTable);
      forPixels(*photo, Rect::around(centre, radius), [&](int x, int y, Vec2 place) {
        const Vec2 from = toSource(place);
        const double share =
            opacity * std::clamp(6 * (1 - length(place - centre) / radius), 0.0, 1.0);
        if (boundsOf(source).contains(from))
          setPixel(*photo, x, y, mixed(pixelAt(*photo, x, y), colourAt(source, from), share));
      });
    };
    expose(shown.back(), {}, 2 * length(boundsOf(*photo).size()), 1);
    for (const FittedBall& ball : hit_->balls) {
      const double radius = 1.25 * recording_->tracks[ball.track].radius.value_or(0);
      Vec2 last{infinity, infinity};
      for (const std::size_t frame : shown) {
        const Vec2 place = placeOf(ball, timeOf(frame));
        if (length(place - last) < radius / 2 && frame != shown.back()) continue;
        expose(frame, toTable.inverse()(place), radius * scale, 0.9);
        last = place;
      }
    }
    return photo;
  }

  [[nodiscard]] double timeOf(std::size_t frame) const { return recording_->frameTimes[frame]; }

private:
  [[nodiscard]] std::size_t frameAt(double time) const { return nearestFrame(*recording_, time); }
  /// The mark that is nearest in time.
  static Vec2 placeOf(const FittedBall& ball, double time) {
    return std::ranges::min_element(ball.marks, {},
                                    [&](const TrackPoint& mark) { return abs(mark.time - time); })
        ->position;
  }

  const Recording* recording_;
  const Collision* hit_;
  Videos* videos_;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
};

}  // namespace

/// The multiple-exposure photograph of a shot, seen from straight above, under its marks and
/// angles.
Picture strobeFigure(const ShownRecordings& recordings, const Appearance& look) {
  if (!recordings.file->recording.footage)
    fail("--figure strobe is a photograph, so it needs a video; use shot for a table");
  const FilmedShot shot(recordings);
  const std::vector<std::size_t> exposures = shot.exposures();
  return measuredShotOver(recordings, look, [&](Vec2 shape) {
    return Backdrop{shot.area(shape), shot.photograph(shot.area(shape), exposures, exposures)};
  });
}

Film strobeFilm(const ShownRecordings& recordings, const Appearance& look) {
  constexpr std::size_t heldAtEnd = 24;  // Frames, in which the whole photograph can be read.
  const Picture last = strobeFigure(recordings, look);
  const FilmedShot shot(recordings);
  const std::vector<std::size_t> frames = shot.filmFrames();
  return {frames.size() + heldAtEnd, [=](std::size_t i) {
            if (i >= frames.size()) return FilmFrame{last};
            return FilmFrame{measuredShotOver(recordings, look, [&](Vec2 shape) {
              return Backdrop{shot.area(shape),
                              shot.photograph(shot.area(shape), frames, {&frames[i], 1}),
                              shot.timeOf(frames[i])};
            })};
          }};
}

}  // namespace locus
