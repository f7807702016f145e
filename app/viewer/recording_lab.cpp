#include "app/viewer/recording_lab.hpp"

#include <filesystem>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/table_drawing.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/measurement_table.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {
namespace {

std::string fileNameOf(const RecordingSource& source) {
  return printable(std::filesystem::path(source.path).filename().string());
}

bool haveSameContents(const RecordingSource& one, const RecordingSource& other) {
  if (!one.footage || !other.footage) return !one.tables.empty() && one.tables == other.tables;
  return one.footage->frames.size() == other.footage->frames.size() &&
         !one.footage->traces.empty() &&
         std::equal(one.footage->traces.begin(), one.footage->traces.end(),
                    other.footage->traces.begin(), other.footage->traces.end(),
                    [](const Trace& a, const Trace& b) {
                      return a.sightings.back().disc.centre == b.sightings.back().disc.centre;
                    });
}

/// Whether `later` says nothing that `earlier` does not.
bool repeats(const LabRecording& later, const LabRecording& earlier) {
  const std::string answers = asFlags(later.answers);
  return fileNameOf(*later.source) == fileNameOf(*earlier.source) &&
         later.author == earlier.author &&
         (answers.empty() || answers == asFlags(earlier.answers)) &&
         (later.notes.empty() || later.notes == earlier.notes) &&
         (haveSameContents(*later.source, *earlier.source) || !earlier.source->error.empty());
}

std::string unusedName(const LabWork& work, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; contains(work.recordings, name, &LabRecording::name); ++number)
    name = fmt::format("{} ({})", wanted, number);
  return name;
}

}  // namespace

void mergeRepeats(LabWork& work) {
  std::vector<LabRecording>& all = work.recordings;
  for (std::size_t later = all.size(); later-- > 0;) {
    const auto end = all.begin() + static_cast<std::ptrdiff_t>(later);
    const auto earlier =
        std::find_if(all.begin(), end, [&](const LabRecording& one) { return repeats(*end, one); });
    if (earlier == end) continue;
    if (end->source->isAtHand || !earlier->source->error.empty()) earlier->source = end->source;
    if (work.shown >= later)
      work.shown =
          work.shown == later ? static_cast<std::size_t>(earlier - all.begin()) : work.shown - 1;
    all.erase(end);
  }
}

RecordingLab::RecordingLab(const Scene& scene, Host& host)
    : Lab(scene), host_(&host), work_{scene.settings} {
  open();
  Lab::setPlaying(false);
}

LabWork RecordingLab::work() const {
  LabWork now = work_;
  now.settings = chosen().settings;
  if (!isSimple()) copyAnswers(work_.settings, now.settings);
  return now;
}

void RecordingLab::store(Document& document) const {
  document.screen = screen();
  document.lab = std::make_shared<const LabWork>(work());
}

void RecordingLab::load(const Document& document) {
  LabWork next = *document.lab;
  next.settings = withOwnView(next.settings);
  showWork(std::move(next));
  readVideos();
}

void RecordingLab::showWork(LabWork next) {
  Scene scene{.settings = next.settings};
  next.shown = std::min(next.shown, std::max<std::size_t>(next.recordings.size(), 1) - 1);
  if (!next.recordings.empty()) copyAnswers(next.recordings[next.shown].answers, scene.settings);
  const bool showsAnother = isSimple() || next.recordings.empty() ||
                            next.recordings[next.shown].source != recording().source;
  LabWork before = std::exchange(work_, std::move(next));
  try {
    apply(std::move(scene));
  } catch (const Error&) {
    work_ = std::move(before);
    throw;
  }
  if (!showsAnother) return;
  begun_ = {};
  held_.reset();
  Lab::setPlaying(false);
  moveCamera({});
  if (figure().extent == Extent::One && !isSimple()) edit(&Settings::figure, ownFigure().name);
}

void RecordingLab::editWork(const std::function<void(LabWork&)>& change) {
  LabWork next = work();
  change(next);
  showWork(std::move(next));
  noteEdit();
}

void RecordingLab::editShown(const std::function<void(LabRecording&)>& change) {
  editWork([&](LabWork& work) {
    for (std::size_t i = 0; i < file().paths.size(); ++i)
      change(work.recordings[listed().recording + i]);
  });
}

void RecordingLab::add(const LabWork& more) {
  LabWork next = work();
  next.settings = withKeptSettings(more.settings, next.settings);
  std::string problem;
  const std::size_t first = next.recordings.size();
  for (LabRecording added : more.recordings) {
    const RecordingSource& source = *added.source;
    Settings answers = defaultSettings();
    copyAnswers(work_.settings, answers);
    added.answers = withAnswers(answers, added.answers);
    added.name = unusedName(next, added.name == source.path ? fileNameOf(source) : added.name);
    if (added.author.empty()) added.author = more.settings.author.text();
    if (added.author == next.settings.author.value) added.author.clear();
    if (const auto file = readRecording(added);
        source.isAtHand && !file->error.empty() && !file->question && !file->isWaiting) {
      addItem(problem, "\n", file->error);
      continue;
    }
    // A file may have been replaced by another of the same name.
    for (const LabRecording& other : next.recordings)
      other.source->isAtHand &=
          !source.isAtHand || other.source->path != source.path || other.source->isWaiting();
    if (source.isWaiting()) host_->videos().forget(source.path);
    next.recordings.push_back(std::move(added));
  }
  const std::size_t count = next.recordings.size() - first;
  if (count > 0) {
    next.shown = first;
    mergeRepeats(next);
    showWork(std::move(next));
    noteEdit();
    readVideos();
    edit(&Settings::figure,
         (results_.list.size() > 1 && count > 1 && !isWaiting() ? figures::angles : ownFigure())
             .name);
  }
  if (!problem.empty()) throw Error(problem);
}

void RecordingLab::select(std::size_t listed) {
  LabWork next = work();
  next.shown = results_.list[listed].recording;
  showWork(std::move(next));
  shown_ = listed;
  if (figure().extent == Extent::All) edit(&Settings::figure, ownFigure().name);
}

Warnings RecordingLab::adopt(const Scene& scene) {
  checkAnswers(scene.settings);
  LabWork next = work_;
  bool hasNewAnswer = false;
  for (const SettingSpec& spec : settingTable()) {
    if (!isAnswer(spec) || next.recordings.empty() ||
        givenText(scene.settings, spec) == givenText(next.recordings[next.shown].answers, spec))
      continue;
    hasNewAnswer = true;
    for (std::size_t i = 0; i < file().paths.size(); ++i)
      copySettings({spec.field}, scene.settings, next.recordings[listed().recording + i].answers);
  }
  const std::optional<Setup> model = makeModel(scene.settings);
  LabResults results = measureLab(next, model);
  const std::size_t hit = shot() != nullptr ? shot()->hit : 1;
  std::size_t shown = 0;
  for (std::size_t i = 0; i < results.list.size() && results.list[i].recording <= next.shown; ++i) {
    const ListedShot& one = results.list[i];
    if (one.recording > results.list[shown].recording || (one.shot && one.shot->hit == hit))
      shown = i;
  }
  // A correction that fails is refused, and leaves the video on screen.
  if (hasNewAnswer && footage() != nullptr && !results.list[shown].file->error.empty())
    throw Error(results.list[shown].file->error);
  const auto isSame = [](const ListedShot& a, const ListedShot& b) {
    return a.file == b.file && a.isLeftOut == b.isLeftOut;
  };
  if (hasNewAnswer || !std::equal(results.list.begin(), results.list.end(), results_.list.begin(),
                                  results_.list.end(), isSame))
    fit_.reset();
  work_ = std::move(next);
  results_ = std::move(results);
  model_ = model;
  shown_ = shown;
  return {};
}

const Figure& RecordingLab::ownFigure() const {
  return isSimple() || recording().source->tables.empty() ? figures::strobe : figures::shot;
}

void RecordingLab::reset() {
  moveCamera({});
  edit(&Settings::figure, ownFigure().name);
}

Warnings RecordingLab::warnings() const {
  if (!fit_ || &figure() != &figures::fit) return {};
  Warnings all = fit_->leftOut;
  append(all, fit_->warnings);
  return all;
}

void RecordingLab::fitAndShow(const Figure& figure) {
  std::vector<Measurement> shots = results_.used.shots;
  findArrivals(shots);
  const ModelFit fit = fitModel(shots);
  Scene fitted = chosen();
  for (std::size_t i = 0; i < modelSettings.size(); ++i)
    assign(fitted.settings, specOf(modelSettings.at(i)), rough(fit.values.at(i), 4), "");
  fitted.settings.figure.set(std::string(figure.name));
  take(fitted);
  fit_ = fit;
  table_.reset();
}

ShownRecordings RecordingLab::shownRecordings(Extent extent) const {
  VideoMarks marks = VideoMarks::in(makeReading(settings()));
  if (begun_.pointed) marks.pointers = *begun_.pointed;
  if (begun_.corners) marks.corners = begun_.corners;
  if (held_) marks.magnified = held_->pixel;
  ShownRecordings shown{extent == Extent::All
                            ? std::span<const Measurement>(results_.used.shots)
                            : std::span<const Measurement>(shot(), shot() != nullptr ? 1 : 0),
                        &file(),
                        recording().source.get(),
                        model_,
                        fit_ ? &*fit_ : nullptr,
                        &host_->videos(),
                        begun_.time,
                        marks};
  if (held_ && held_->kind == Held::Kind::Corner && shown.marks.corners)
    shown.marks.corners->at(held_->index) =
        footage()->frames[shownFrame(shown)].pose.inverse()(held_->pixel);
  return shown;
}

Picture RecordingLab::picture(const Appearance& look) const {
  if (isSimple()) return filmingGuide(look);
  const Figure* drawn =
      look.shows(Part::Answer) || showsOnlyMarks(*look.figure) ? look.figure : &ownFigure();
  if (drawn == &figures::strobe) drawn = &ownFigure();
  try {
    if (table_ && drawn == &figures::shot && look.shows(Part::Answer))
      return predictionOnTable(table_->fit.table, runOnTable(listed(), table_->fit.table), look);
    if (const ShownRecordings shown = shownRecordings(drawn->extent); !shown.shots.empty())
      return drawn->ofRecordings(shown, look);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): no shot can be fitted, and the button
                            // says why.
  }
  return tracksFigure(shownRecordings(), look);
}

Figures RecordingLab::sideFigures() const {
  if (results_.used.shots.empty() || hidesAnswer(settings())) return {};
  Figures beside{&figures::angles};
  if (shot() != nullptr) beside.push_back(&figures::tracks);
  std::ranges::replace(beside, &figure(), &ownFigure());
  return beside;
}

bool RecordingLab::grab(Vec2 point, double slack) {
  if (isSimple() ||
      (&figure() != &figures::tracks && !shownRecordings(figure().extent).shots.empty()))
    return false;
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
    edit(&Settings::hit, std::to_string(i + 1));
    break;
  }
  return false;
}

std::string RecordingLab::prompt() const {
  return isSimple() ? filmingGuideText() : "";
}

std::string RecordingLab::status() const {
  if (isSimple()) return tr("measure");
  const std::size_t count = results_.list.size();
  std::string name = printable(file().name()) +
                     (count > 1 ? " " + tr("({number} of {count})", shown_ + 1, count) : "");
  if (shot() == nullptr || !shot()->separation || hidesAnswer(settings())) return name;
  return name + ", " + tr("separation {angle}", fixed(shot()->separation->angle.degrees(), 1));
}

std::optional<std::string> RecordingLab::command() const {
  if (isSimple() || table_) return std::nullopt;
  const bool ofAll = figure().extent == Extent::All;
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < work_.recordings.size(); ++i) {
    const LabRecording& one = work_.recordings[i];
    if (ofAll ? one.isLeftOut
              : i < listed().recording || i >= listed().recording + file().paths.size())
      continue;
    // Flags cannot give each file its own answers, but a lab file can.
    if (!one.source->isAtHand || asFlags(one.answers) != asFlags(recording().answers))
      return std::nullopt;
    paths.push_back(one.source->path);
  }
  Settings flags = settings();
  if (ofAll || shot() == nullptr) return measureCommandLine(paths, flags);
  if (begun_.time && &figure() == &figures::tracks) flags.time.set(*begun_.time);
  if (flags.hit.given) flags.hit.set(std::to_string(shot()->hit));
  // A prediction takes the distance at contact from the other shots, so alone it must be told.
  if (shot()->prediction && results_.used.shots.size() > 1 && !flags.radius.given &&
      !flags.targetRadius.given)
    flags.radius.set(shot()->prediction->distance() / 2);
  return measureCommandLine(paths, flags);
}

std::string RecordingLab::description() const {
  if (isSimple()) return tr("The video stays on this device.");
  const std::string name = listed().label();
  if (file().isWaiting) return tr("Looking for the balls in {file}.", name);
  if (shot() == nullptr)
    return tr("Nothing has been measured in {file} yet.", name) + " " + listed().verdict.reason;
  if (hidesAnswer(settings()))
    return tr("These are the marks in {file}. The analysis is left to you.", name);
  const std::string restitution = fixed(shot()->restitution, 2);
  return (shot()->separation
              ? tr("In {file} the separation is {angle}, and the restitution is {restitution}.",
                   name, degreesLabel(shot()->separation->angle, 1), restitution)
          : shot()->outcome == MeasuredOutcome::Stuck
              ? tr("In {file} the pucks stick together, and the restitution is {restitution}.",
                   name, restitution)
              : tr("In {file} the hit is head-on, and the restitution is {restitution}.", name,
                   restitution)) +
         " " + verdictOnMomentum(*shot()) + " " + verdictOnEnergy(*shot());
}

void RecordingLab::writeCsv(TextSink& out) const {
  if (isSimple()) throw Error(prompt());
  if (file().recording.tracks.empty()) throw Error(description());
  const InEnglish english;
  if (shot() == nullptr || &figure() == &figures::tracks || hidesAnswer(settings())) {
    writeTracks(out, measureLab(work(), model_).list.at(shown_).file->recording);
  } else {
    LabWork named = work();
    for (LabRecording& one : named.recordings) {
      if (one.name == fileNameOf(*one.source)) one.name = one.source->path;  // As the command does.
    }
    writeMeasurements(out, TableFormat::Csv, measureLab(named, model_).used);
  }
}

std::optional<Scene> RecordingLab::scene() const {
  if (table_) return table_->scene;
  return model_ && shot() != nullptr ? std::optional(sceneOf(*shot(), *model_)) : std::nullopt;
}

}  // namespace locus
