#include "app/viewer/recording_lab.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/measurement_table.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {
namespace {

constexpr auto ofOneFile =
    std::to_array<Field>({&Settings::hit, &Settings::between, &Settings::pucks, &Settings::corners,
                          &Settings::rectangle, &Settings::follow, &Settings::moveMark});

bool isUnreadable(const RecordedFile& file) {
  return !file.error.empty() && !file.question && !file.isWaiting;
}

}  // namespace

RecordingLab::RecordingLab(std::vector<std::string> paths, const Settings& settings, Host& host)
    : Lab({.settings = settings}), host_(&host), paths_(std::move(paths)) {
  open();
  Lab::setPlaying(false);
  if (std::ranges::all_of(*files_, isUnreadable)) throw Error(files_->front().error);
  time_ = settings.time.value;
  const bool areSeveral = work_.shots.size() > 1 || files_->size() > 1;
  if (!settings.figure.given && (areSeveral || isVideoName(paths_.front())))
    edit(&Settings::figure, (areSeveral ? figures::angles : figures::strobe).name);
}

std::vector<RecordedFile> RecordingLab::readWith(const Settings& settings) const {
  return readFiles(
      paths_, makeReading(settings),
      [this](const std::string& path, const Reading& how) { return host_->recording(path, how); },
      noProgress);
}

Warnings RecordingLab::adopt(const Scene& scene) {
  Settings reading = defaultSettings();
  for (const Field& field : readingSettings) copySetting(field, scene.settings, reading);
  const std::string flags = measureCommandLine(paths_, reading) + std::string(currentLanguage());
  const auto files =
      flags == readWith_
          ? files_
          : std::make_shared<const std::vector<RecordedFile>>(readWith(scene.settings));
  // A correction that fails is refused, and leaves the video on screen.
  for (const RecordedFile& one : *files) {
    if (files_ && footage() != nullptr && one.name() == file().name() && !one.error.empty() &&
        !one.isWaiting)
      throw Error(one.error);
  }
  const std::optional<Setup> model = makeModel(scene.settings);
  MeasuredFiles work = measureFiles(*files, scene.settings, model);

  const std::string wasShown = files_ ? file().name() : "";
  const std::size_t hit = files_ && shot() != nullptr ? shot()->hit : 1;
  if (files != files_) {
    fit_.reset();
    toPointAt_ = 0;
  }

  std::tie(files_, readWith_, model_, work_) = std::tuple(files, flags, model, std::move(work));
  unmeasured_.clear();
  for (std::size_t i = 0; i < files->size(); ++i) {
    if (std::ranges::count(work_.shots, i, &Measurement::source) == 0) unmeasured_.push_back(i);
  }
  shown_ = 0;
  for (std::size_t i = count(); i-- > 0;) {
    if (fileAt(i).name() != wasShown) continue;
    shown_ = i;
    if (shot() != nullptr && shot()->hit == hit) break;
  }
  return {};
}

void RecordingLab::showFile(const std::string& path) {
  if (isVideoName(path)) edit(&Settings::figure, figures::strobe.name);
  for (std::size_t i = count(); i-- > 0;) {
    if (std::ranges::count(fileAt(i).paths, path) > 0) shown_ = i;
  }
}

std::vector<std::string> RecordingLab::readablePaths() const {
  std::vector<std::string> readable;
  for (const RecordedFile& one : *files_) {
    if (!isUnreadable(one)) readable.insert(readable.end(), one.paths.begin(), one.paths.end());
  }
  return readable;
}

bool RecordingLab::hasOwnSettings() const {
  return std::ranges::any_of(ofOneFile,
                             [&](const Field& field) { return isGiven(settings(), field); });
}

Settings RecordingLab::sharedSettings() const {
  Settings shared = settings();
  for (const Field& field : ofOneFile) unset(shared, field);
  for (const Field& field : std::array<Field, 3>{&Settings::zoom, &Settings::panX, &Settings::panY})
    unset(shared, field);
  unset(shared, &Settings::figure);
  return shared;
}

void RecordingLab::reset() {
  moveCamera({});
  edit(&Settings::figure, footage() != nullptr ? figures::strobe.name : "");
}

Warnings RecordingLab::warnings() const {
  Warnings all;
  if (file().isWaiting || toPointAt_ > 0) return all;
  std::copy_if(work_.errors.begin(), work_.errors.end(), std::back_inserter(all),
               [&](const std::string& error) { return error.starts_with(name()); });
  if (shot() != nullptr) all = shot()->warnings;
  if (shot() != nullptr && !unmeasured_.empty() && !isWaiting())
    all.push_back(tr("files that gave no result: {count}; choose one under “Recording” to see why",
                     {{"count", unmeasured_.size()}}));
  if (fit_ && &figure() == &figures::fit) {
    all = fit_->leftOut;
    all.insert(all.end(), fit_->warnings.begin(), fit_->warnings.end());
  }
  return all;
}

void RecordingLab::fitAndShow(const Figure& figure) {
  std::vector<Measurement> shots = work_.shots;
  findArrivals(shots);
  const ModelFit fit = fitModel(shots);
  Scene fitted = chosen();
  for (std::size_t i = 0; i < modelSettings.size(); ++i)
    assign(fitted.settings, specOf(modelSettings.at(i)), rough(fit.values.at(i), 4), "");
  fitted.settings.figure.set(std::string(figure.name));
  take(fitted);
  fit_ = fit;
}

void RecordingLab::closeShown() {
  for (const std::string& path : std::vector(file().paths)) std::erase(paths_, path);
  take(chosen());
}

void RecordingLab::step(Direction direction) {
  const bool forward = direction == Direction::Forward;
  if (footage() == nullptr) {
    shown_ = (shown_ + (forward ? 1 : count() - 1)) % count();
    return;
  }
  const std::size_t frame = shownFrame(shownRecordings());
  time_ = footage()
              ->frames[forward ? std::min(frame + 1, footage()->frames.size() - 1)
                               : frame - std::min<std::size_t>(frame, 1)]
              .time;
  showVideo();
}

ShownRecordings RecordingLab::shownRecordings() const {
  VideoMarks marks = VideoMarks::in(makeReading(settings()));
  if (toPointAt_ > 0) marks.pointers = pointed_;
  if (held_) marks.magnified = held_->pixel;
  ShownRecordings shown{shot() != nullptr ? work_.shots : std::span<const Measurement>(),
                        shown_,
                        &file(),
                        model_,
                        fit_ ? &*fit_ : nullptr,
                        &host_->videos(),
                        time_,
                        marks};
  if (held_ && held_->kind == Held::Kind::Corner && shown.marks.corners)
    shown.marks.corners->at(held_->index) =
        footage()->frames[shownFrame(shown)].pose.inverse()(held_->pixel);
  return shown;
}

Picture RecordingLab::picture(const Appearance& look) const {
  const ShownRecordings shown = shownRecordings();
  if (shot() == nullptr) return tracksFigure(shown, look);
  if (look.figure == &figures::strobe && footage() == nullptr)
    return measuredShotFigure(shown, look);
  try {
    return look.figure->ofRecordings(shown, look);
  } catch (const Error&) {  // No shot can be fitted, and the button says why.
    return tracksFigure(shown, look);
  }
}

Figures RecordingLab::sideFigures() const {
  if (shot() == nullptr) return {};
  Figures beside{work_.shots.size() > 1 ? &figures::angles : &figures::motion, &figures::tracks};
  std::ranges::replace(beside, &figure(), footage() != nullptr ? &figures::strobe : &figures::shot);
  return beside;
}

bool RecordingLab::grab(Vec2 point, double slack) {
  if (shot() != nullptr && &figure() != &figures::tracks) return false;
  if (footage() != nullptr) {
    if (grabInVideo(Viewport::flip(point), slack)) return true;
    point = file().recording.fromFile(
        footage()->frames[shownFrame(shownRecordings())].pose.inverse()(Viewport::flip(point)));
    slack = 0;
  }
  for (std::size_t i = 0; i < file().hits.size() && file().hits.size() > 1; ++i) {
    const Collision& hit = file().hits[i];
    if (length((hit.striker.position + hit.target.position) / 2 - point) > hit.distance() + slack)
      continue;
    undoably("", [&] { edit(&Settings::hit, std::to_string(i + 1)); });
    break;
  }
  return false;
}

std::string RecordingLab::status() const {
  const std::string place = count() > 1 ? fmt::format(" ({} of {})", shown_ + 1, count()) : "";
  if (shot() == nullptr || !shot()->separation) return name() + place;
  return name() + place + ", separation " + fixed(shot()->separation->angle.degrees(), 1);
}

std::string RecordingLab::provenance() const {
  if (shot() == nullptr || figure().extent == Extent::All)
    return measureCommandLine(paths_, settings());
  Settings one = settings();
  if (time_ && &figure() == &figures::tracks) one.time.set(*time_);
  if (one.hit.given) one.hit.set(std::to_string(shot()->hit));
  // A prediction takes the distance at contact from the other shots, so alone it must be told.
  if (shot()->prediction && work_.shots.size() > 1 && !one.radius.given && !one.targetRadius.given)
    one.radius.set(shot()->prediction->distance() / 2);
  return measureCommandLine(file().paths, one);
}

std::string RecordingLab::description() const {
  if (file().isWaiting) return tr("Looking for the balls in {file}.", {{"file", name()}});
  if (shot() == nullptr) return tr("Nothing has been measured in {file} yet.", {{"file", name()}});
  const std::optional<Separation>& separation = shot()->separation;
  return tr(separation
                ? translatable(
                      "In {file} the separation is {angle}, and the restitution is {restitution}.")
            : shot()->outcome == MeasuredOutcome::Stuck
                ? translatable(
                      "In {file} the pucks stick together, and the restitution is {restitution}.")
                : translatable(
                      "In {file} the hit is head-on, and the restitution is {restitution}."),
            {{"file", shot()->label()},
             {"angle", separation ? degreesLabel(separation->angle, 1) : ""},
             {"restitution", fixed(shot()->restitution, 2)}}) +
         " " + verdictOnMomentum(*shot());
}

void RecordingLab::writeCsv(TextSink& out) const {
  if (file().recording.tracks.empty()) throw Error(description());
  if (shot() == nullptr || &figure() == &figures::tracks) {
    writeTracks(out, file().recording);
  } else {
    const InEnglish english;
    writeMeasurements(out, TableFormat::Csv,
                      measureFiles(readWith(settings()), settings(), model_));
  }
}

std::optional<Scene> RecordingLab::scene() const {
  return model_ && shot() != nullptr ? std::optional(sceneOf(*shot(), *model_)) : std::nullopt;
}

}  // namespace locus
