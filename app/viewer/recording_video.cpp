#include "app/viewer/recording_lab.hpp"
#include "core/base/text.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/video/tilt.hpp"

namespace locus {
namespace {

std::string pointerText(const TrackPoint& pointer) {
  return fmt::format("{:.4f},{:.1f},{:.1f}", pointer.time, pointer.position.x, pointer.position.y);
}

}  // namespace

void RecordingLab::showVideo() {
  edit(&Settings::figure, figures::tracks.name);
}

void RecordingLab::setPlaying(bool playing) {
  Lab::setPlaying(playing && footage() != nullptr);
  if (!Lab::playing()) return;
  if (!time_ || *time_ >= footage()->frames.back().time) time_ = footage()->frames.front().time;
  showVideo();
}

void RecordingLab::restart() {
  if (footage() == nullptr) {
    shown_ = 0;
  } else {
    time_ = footage()->frames.front().time;
    showVideo();
  }
}

bool RecordingLab::advance(double seconds) {
  Videos& videos = host_->videos();
  const bool hasNews = videos.takeNews();
  if (!videos.isBusy() && std::ranges::any_of(*files_, &RecordedFile::isWaiting)) {
    readWith_.clear();
    adopt(chosen());
    return true;
  }
  if (playing() && footage() != nullptr && !videos.isBusy()) {
    constexpr double slowness = 3;  // A shot lasts under a second.
    time_ = time_.value_or(0) + seconds / slowness;
    Lab::setPlaying(*time_ < footage()->frames.back().time);
    return true;
  }
  const int percent = static_cast<int>(100 * videos.progress().value_or(0));
  return std::exchange(percentRead_, percent) != percent || hasNews;
}

void RecordingLab::addVideoControls(Controls& controls) {
  if (const std::optional<double> progress = host_->videos().progress()) {
    Control read =
        readout("progress", "Video read", fmt::format("{}%", static_cast<int>(100 * *progress)));
    read.panel = Panel::Playback;
    controls.push_back(read);
    controls.push_back(button("stop-reading", "Stop", Panel::Playback, "give up reading the video",
                              [this] { host_->videos().stop(); }));
  }
  if (footage() == nullptr) return;
  const Range times{footage()->frames.front().time, footage()->frames.back().time};
  controls.push_back(numberSlider("video-time", "Time", Panel::Playback,
                                  "which frame of the video is on screen, in seconds",
                                  footage()->frames[shownFrame(shownRecordings())].time, {times},
                                  {0, times.most}, [this](double time) {
                                    time_ = time;
                                    Lab::setPlaying(false);
                                    showVideo();
                                  }));
  // A long video needs finer steps than the usual slider gives.
  controls.back().text = fixed(footage()->frames[shownFrame(shownRecordings())].time, 3);
  controls.back().slider.textAt = [times](double at) {
    return exact(std::lerp(times.least, times.most, at));
  };
  controls.push_back(button(
      "point", toPointAt_ > 0 ? tr("Cancel pointing") : tr("Point at the balls"), Panel::Video,
      "touch each of the two balls once, if they were not found unaided", [this] {
        toPointAt_ = toPointAt_ > 0 ? 0 : 2;
        pointed_.clear();
        showVideo();
        if (toPointAt_ > 0) setNotice(tr("Touch one of the two balls."));
      }));
  controls.back().flag = "follow";
  controls.push_back(button(
      "mark-corners", footage()->sheet ? tr("Use the sheet's corners") : tr("Mark four corners"),
      Panel::Video, "remove the perspective with a sheet of paper, or the table's edge",
      [this] { markCorners(); }));
  if (!settings().corners.given) controls.back().flag = "corners";
  const auto corrections = std::to_array<Field>(
      {&Settings::follow, &Settings::moveMark, &Settings::corners, &Settings::rectangle});
  if (std::ranges::none_of(corrections,
                           [&](const Field& field) { return isGiven(settings(), field); }))
    return;
  controls.push_back(button("clear-corrections", "Clear corrections", Panel::Video,
                            "go back to what was found unaided", [this, corrections] {
                              Scene unaided = chosen();
                              for (const Field& field : corrections) unset(unaided.settings, field);
                              take(unaided);
                            }));
}

void RecordingLab::markCorners() {
  const auto [min, max] = Rect{footage()->size * 0.25, footage()->size * 0.75};
  Scene marked = chosen();
  marked.settings.corners.set(cornersText(
      footage()->sheet.value_or(std::array{min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}})));
  if (!marked.settings.rectangle.given) marked.settings.rectangle.set("a4");
  take(marked);
  showVideo();
  setNotice(tr(
      "Drag each ring onto a corner, with a long side from 1 to 2. If it is not an A4 sheet, give "
      "its size under “Rectangle”."));
}

bool RecordingLab::grabInVideo(Vec2 pixel, double slack) {
  if (toPointAt_ > 0) {
    held_ = {Held::Kind::Pointer, 0, pixel};
    return true;
  }
  const ShownRecordings shown = shownRecordings();
  const std::size_t frame = shownFrame(shown);
  const Homography& pose = footage()->frames[frame].pose;
  for (std::size_t i = 0; shown.marks.corners && i < 4; ++i) {
    const Vec2 corner = pose(shown.marks.corners->at(i));
    if (length(corner - pixel) < 3 * slack) held_ = {Held::Kind::Corner, i, corner};
  }
  const Recording& video = file().recording;
  const Homography toFrame = pose.after(video.fromFile.inverse());
  for (std::size_t i = 0; i < video.tracks.size() && !held_; ++i) {
    const Track& track = video.tracks[i];
    for (const auto& [time, place] :
         marksBetween(track, video.frameTimes[frame], video.frameTimes[frame])) {
      const auto number = static_cast<std::size_t>(std::ranges::find(video.names, track.name) -
                                                   video.names.begin());
      if (length(toFrame(place) - pixel) <
          track.radius.value_or(0) * sqrt(abs(toFrame.areaScale(place))) + slack)
        held_ = {Held::Kind::Mark, number, toFrame(place)};
    }
  }
  return held_.has_value();
}

void RecordingLab::drag(Vec2 point) {
  if (held_) held_ = {held_->kind, held_->index, Viewport::flip(point), true};
}

void RecordingLab::release() {
  if (!held_ || footage() == nullptr) return;
  const ShownRecordings shown = shownRecordings();
  const Held held = *held_;
  held_.reset();
  const TrackPoint at{footage()->frames[shownFrame(shown)].time, held.pixel};
  if (held.kind == Held::Kind::Corner && held.moved)
    edit(&Settings::corners, cornersText(shown.marks.corners.value()));
  if (held.kind == Held::Kind::Mark && held.moved) {
    const std::string earlier = settings().moveMark.given ? *settings().moveMark + ";" : "";
    edit(&Settings::moveMark, fmt::format("{}{},{}", earlier, held.index + 1, pointerText(at)));
  }
  if (held.kind != Held::Kind::Pointer) return;
  pointed_.push_back(at);
  if (--toPointAt_ > 0) {
    setNotice(tr("Now touch the other ball."));
    return;
  }
  Scene followed = chosen();
  followed.settings.follow.set(pointerText(pointed_[0]) + ";" + pointerText(pointed_[1]));
  unset(followed.settings, &Settings::moveMark);  // The balls' numbers may change.
  take(followed);
}

}  // namespace locus
