#include "app/viewer/recording_lab.hpp"
#include "core/base/text.hpp"
#include "core/scene/lab/sources.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/video/tilt.hpp"

namespace locus {
namespace {

std::string pointerText(const TrackPoint& pointer) {
  return fmt::format("{:.4f},{:.1f},{:.1f}", pointer.time, pointer.position.x, pointer.position.y);
}

/// Where the rings wait to be placed.
std::array<Vec2, 4> startingCorners(const Footage& footage) {
  const auto [min, max] = Rect{footage.size * 0.25, footage.size * 0.75};
  return {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}};
}

}  // namespace

void RecordingLab::showVideo() {
  edit(&Settings::figure, figures::tracks.name);
}

void RecordingLab::setPlaying(bool playing) {
  Lab::setPlaying(playing && footage() != nullptr);
  if (!Lab::playing()) return;
  if (!begun_.time || *begun_.time >= footage()->frames.back().time)
    begun_.time = footage()->frames.front().time;
  showVideo();
}

void RecordingLab::step(Direction direction) {
  const bool forward = direction == Direction::Forward;
  const std::size_t count = results_.list.size();
  if (footage() == nullptr) {
    if (count > 0) select((shown_ + (forward ? 1 : count - 1)) % count);
    return;
  }
  const std::size_t frame = shownFrame(shownRecordings());
  begun_.time = footage()
                    ->frames[forward ? std::min(frame + 1, footage()->frames.size() - 1)
                                     : frame - std::min<std::size_t>(frame, 1)]
                    .time;
  showVideo();
}

void RecordingLab::restart() {
  if (footage() == nullptr) return;
  begun_.time = footage()->frames.front().time;
  showVideo();
}

void RecordingLab::readVideos() {
  Videos& videos = host_->videos();
  while (!videos.isBusy()) {
    // A video's picture comes before the next video, so that each is whole when it is autosaved.
    for (std::size_t i = 0; i < results_.list.size(); ++i) {
      const ListedShot& one = results_.list[i];
      if (i == 0 || results_.list[i - 1].recording != one.recording)
        keepStrobe(*work_.recordings[one.recording].source, *one.file,
                   one.shot ? &one.shot->collision : nullptr, videos);
    }
    const auto waiting = std::ranges::find_if(work_.recordings, needsTracking);
    if (videos.isBusy() || waiting == work_.recordings.end() || !readVideo(*waiting, videos))
      return;
    LabWork next = work();
    mergeRepeats(next);
    showWork(std::move(next));
  }
}

bool RecordingLab::advance(double seconds) {
  Videos& videos = host_->videos();
  const bool hasNews = videos.takeNews();
  readVideos();
  if (playing() && footage() != nullptr && !videos.isBusy()) {
    constexpr double slowness = 3;  // A shot lasts under a second.
    begun_.time = begun_.time.value_or(0) + seconds / slowness;
    Lab::setPlaying(*begun_.time < footage()->frames.back().time);
    return true;
  }
  const int percent = static_cast<int>(100 * videos.progress().value_or(0));
  return std::exchange(percentRead_, percent) != percent || hasNews;
}

void RecordingLab::addVideoControls(Controls& controls) {
  if (const std::optional<double> progress = host_->videos().progress()) {
    controls.readout("progress", "Video read",
                     fmt::format("{}%", static_cast<int>(100 * *progress)), Panel::Verdict);
    controls.button("stop-reading", "Stop", Panel::Verdict, "give up reading the video", [this] {
      for (const LabRecording& one : work_.recordings) {
        if (one.source->footage && needsTracking(one)) one.source->isAtHand = false;
        if (one.source->isWaiting())
          one.source->error = tr("the tracking was stopped; open the video again to start it anew");
      }
      host_->videos().stop();
      showWork(work());
    });
  }
  if (footage() == nullptr) return;
  const Range times{footage()->frames.front().time, footage()->frames.back().time};
  controls.numberSlider("video-time", "Time", Panel::Video,
                        "which frame of the video is on screen, in seconds",
                        footage()->frames[shownFrame(shownRecordings())].time, {times},
                        {0, times.most}, [this](double time) {
                          begun_.time = time;
                          Lab::setPlaying(false);
                          showVideo();
                        });
  // A long video needs finer steps than the usual slider gives.
  controls.back().text = fixed(footage()->frames[shownFrame(shownRecordings())].time, 3);
  controls.back().slider.textAt = [times](double at) {
    return exact(std::lerp(times.least, times.most, at));
  };
  controls.button("point", begun_.pointed ? tr("Cancel pointing") : tr("Point at the balls"),
                  Panel::Video, "touch each of the two balls once, if they were not found unaided",
                  [this] { togglePointing(); });
  controls.back().flag = "follow";
  controls.button("mark-by-hand", begun_.nextMarked ? tr("Stop marking") : tr("Mark by hand"),
                  Panel::Video, "touch both balls in a few frames before the hit and after it",
                  [this] { toggleMarking(); });
  controls.back().flag = "move-mark";
  controls.button("mark-corners",
                  footage()->sheet ? tr("Use the sheet's corners") : tr("Mark four corners"),
                  Panel::Video, "remove the perspective with a sheet of paper, or the table's edge",
                  [this] { markCorners(); });
  if (!settings().corners.given) controls.back().flag = "corners";
  if (begun_.corners) {
    controls.button("use-corners", "Use these corners", Panel::Verdict, "",
                    [this] { useCorners(begun_.corners.value()); });
    controls.back().enabled = begun_.corners != startingCorners(*footage());
    controls.button("cancel-corners", "Cancel", Panel::Verdict, "",
                    [this] { begun_.corners.reset(); });
  }
  if (settings().corners.given && work_.recordings.size() > 1)
    controls.button("corners-for-all", "Use these corners for all", Panel::Video,
                    "only if the camera did not move between the videos",
                    [this] { useForAll({&Settings::corners, &Settings::rectangle}); });
  const std::vector<Field> corrections{&Settings::follow, &Settings::moveMark, &Settings::corners,
                                       &Settings::rectangle};
  if (std::ranges::none_of(corrections,
                           [&](const Field& field) { return isGiven(settings(), field); }))
    return;
  controls.button("clear-corrections", "Clear corrections", Panel::Video,
                  "go back to what was found unaided", [this, corrections] {
                    Scene unaided = chosen();
                    unset(unaided.settings, corrections);
                    take(unaided);
                  });
}

void RecordingLab::toggleMarking() {
  begun_.nextMarked = begun_.nextMarked ? std::nullopt : std::optional<std::size_t>(0);
  begun_.pointed.reset();
  showVideo();
  if (begun_.nextMarked)
    setNotice(tr(
        "Go to five frames before the hit. Touch the middle of one ball, and then of the other."));
}

void RecordingLab::addMark(std::size_t ball, const TrackPoint& at, bool isByHand) {
  Scene marked = chosen();
  Settings& answers = marked.settings;
  if (isByHand && makeReading(answers).followsBalls) {
    answers.follow.set("none");
    unset(answers, {&Settings::moveMark});
  }
  answers.moveMark.set(fmt::format("{}{},{}", answers.moveMark.given ? *answers.moveMark + ";" : "",
                                   ball + 1, pointerText(at)));
  take(marked);
  if (!isByHand) return;
  begun_.time = at.time;
  begun_.nextMarked = 1 - ball;
  if (ball == 1) step(Direction::Forward);
  setNotice(ball == 0 ? tr("Now touch the other ball.")
                      : tr("Touch the first ball again. Go on until five frames after the hit."));
}

void RecordingLab::togglePointing() {
  begun_.nextMarked.reset();
  begun_.pointed = begun_.pointed ? std::nullopt : std::optional(std::vector<TrackPoint>());
  showVideo();
  if (begun_.pointed) setNotice(tr("Touch one of the two balls."));
}

void RecordingLab::markCorners() {
  showVideo();
  if (footage()->sheet) {
    useCorners(*footage()->sheet);
    setNotice(tr("If it is not an A4 sheet, give its size under “Rectangle”."));
    return;
  }
  begun_.corners =
      VideoMarks::in(makeReading(settings())).corners.value_or(startingCorners(*footage()));
  setNotice(tr("Drag each ring onto a corner, with a long side from 1 to 2, and then choose “Use "
               "these corners”.") +
            " " + tr("If it is not an A4 sheet, give its size under “Rectangle”."));
}

void RecordingLab::useCorners(const std::array<Vec2, 4>& corners) {
  edit(&Settings::corners, cornersText(corners));
  begun_.corners.reset();
}

bool RecordingLab::grabInVideo(Vec2 pixel, double slack) {
  if (begun_.pointed || begun_.nextMarked) {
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
      const auto number = indexIn(video.names, track.name);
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
  if (held.kind == Held::Kind::Corner && begun_.corners) {
    begun_.corners = shown.marks.corners;
  } else if (held.kind == Held::Kind::Corner && held.moved) {
    useCorners(shown.marks.corners.value());
  }
  if (held.kind == Held::Kind::Mark && held.moved) addMark(held.index, at, false);
  if (held.kind == Held::Kind::Pointer && begun_.nextMarked) addMark(*begun_.nextMarked, at, true);
  if (held.kind != Held::Kind::Pointer || !begun_.pointed) return;
  begun_.pointed->push_back(at);
  if (begun_.pointed->size() < 2) {
    setNotice(tr("Now touch the other ball."));
    return;
  }
  Scene followed = chosen();
  followed.settings.follow.set(pointerText(begun_.pointed->front()) + ";" + pointerText(at));
  begun_.pointed.reset();
  unset(followed.settings, {&Settings::moveMark});  // The balls' numbers may change.
  take(followed);
}

}  // namespace locus
