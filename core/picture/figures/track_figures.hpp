#pragma once

#include <span>

#include "core/picture/draw/canvas.hpp"
#include "core/picture/figures/figure_table.hpp"
#include "core/picture/film.hpp"
#include "core/picture/picture.hpp"
#include "core/scene/lab/document.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/measure/measurement.hpp"
#include "core/tracks/measured_files.hpp"
#include "core/video/videos.hpp"

namespace locus {

/// What the user has marked on a video. Places are pixels of a frame, from its top left.
struct VideoMarks {
  std::optional<std::array<Vec2, 4>> corners;  ///< In the steady picture.
  std::vector<TrackPoint> pointers;
  std::optional<Vec2> magnified = {};  ///< What is under the finger.

  static VideoMarks in(const Reading& reading) {
    return {reading.rectangle ? std::optional(reading.rectangle->corners) : std::nullopt,
            reading.follow};
  }
};

/// What the figures of recordings are drawn from.
struct ShownRecordings {
  std::span<const Measurement>
      shots;  ///< The figures of one shot take the first, and `tracks` needs none.
  const RecordedFile* file = nullptr;       ///< The one that is shown.
  const RecordingSource* source = nullptr;  ///< What that was read from.
  std::optional<Setup> model = {};
  const ModelFit* fit = nullptr;  ///< Null if none has been made yet.

  Videos* videos = nullptr;  ///< Without it or the video, every frame shows the strobe picture.
  /// Of a video, as it plays. By default `tracks` shows the frame of the hit, and `strobe` the
  /// whole shot.
  std::optional<double> time = {};
  VideoMarks marks = {};

  [[nodiscard]] const Measurement& shot() const { return shots.front(); }
  [[nodiscard]] bool hasVideo() const { return videos != nullptr && source->isAtHand; }
};

/// The frame of a video that `tracks` shows.
std::size_t shownFrame(const ShownRecordings& recordings);
/// `tracks` for a video. Its scene is in the frame's pixels, with y negated.
Picture videoFigure(const ShownRecordings& recordings, const Appearance& look);
/// The video of a shot, with the dots appearing. What `recordings` refers to must outlive the film.
Film strobeFilm(const ShownRecordings& recordings, const Appearance& look);

/// The shots appear one by one, from the lowest offset.
Film measuredSweepFilm(const ShownRecordings& recordings, const Appearance& look);

/// The user's model, or else smooth balls with the shots' median restitution, and its name.
Setup modelFor(const ShownRecordings& recordings);
std::string modelName(const ShownRecordings& recordings);

/// A photograph to lie under a measured shot, in the recording's units.
struct Backdrop {
  Rect area;
  std::shared_ptr<const Image> image;  ///< Null while the video is being read.
  double until = infinity;  ///< Later marks are left out, and until the end so are the angles.
};

/// `backdropFor` is given the shape of the room.
Picture measuredShotOver(const ShownRecordings& recordings, const Appearance& look,
                         const std::function<Backdrop(Vec2)>& backdropFor);

/// Gives a video that is at hand its strobe picture of `hit`, or of its middle frame if that is
/// null. While the frames are being read it changes nothing, and must be called again.
void keepStrobe(RecordingSource& source, const RecordedFile& file, const Collision* hit,
                Videos& videos);

/// A small picture of a recording, for a list. It is null while there is nothing to show.
std::shared_ptr<const Image> thumbnailOf(const RecordingSource& source, const RecordedFile& file);

}  // namespace locus
