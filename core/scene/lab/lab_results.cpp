#include "core/scene/lab/lab_results.hpp"

#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/lab/duplicates.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"
#include "core/video/video_tracks.hpp"

namespace locus {
namespace {

Recording recordingFrom(const RecordingSource& source, const std::string& name,
                        const Reading& reading) {
  if (!source.error.empty()) throw Error(source.error);
  if (source.isWaiting()) failAt(printable(name), "the video is still being read");
  if (reading.sheetSize && reading.usesSheet && !reading.rectangle &&
      !(source.footage && source.footage->sheet))
    failAt(printable(name), "{setting} needs its place in the picture: give --corners",
           "--rectangle");
  if (source.footage) return recordingOf(source.footage, reading);
  if (!reading.follow.empty() || !reading.movedMarks.empty())
    failAt(printable(name), "--follow and --move-mark are for a video, and this is a table");
  return readTracks(source.tables, name, reading.hints);
}

void listShots(const ListedShot& blank, const LabRecording& recording,
               std::vector<ListedShot>& list) {
  for (std::variant<Measurement, Finding>& result :
       measureHits(*blank.file, makePucks(recording.answers), makeHitChoice(recording.answers))) {
    ListedShot& listed = list.emplace_back(blank);
    if (auto* shot = std::get_if<Measurement>(&result)) {
      shot->author = blank.author;
      listed.verdict = verdictOn(shot->findings);
      listed.shot = std::move(*shot);
      continue;
    }
    Finding failure = std::get<Finding>(result);
    listed.error = failure.detail;
    if (blank.file->question) failure.detail = blank.file->question->doubt;
    for (const std::string& name : {blank.file->name(), recording.source->path})
      failure.detail = withoutFileName(failure.detail, name);
    listed.verdict = verdictOn({failure});
  }
}

}  // namespace

std::string ListedShot::label() const {
  return shot ? shot->label() : printable(file->name());
}

std::string ListedShot::angle() const {
  return shot ? separationText(*shot) : "";
}

bool LabResults::isOfClass() const {
  return std::ranges::any_of(list,
                             [&](const ListedShot& one) { return one.author != list[0].author; });
}

Recording allTracks(const LabResults& results) {
  Recording all;
  const RecordedFile* last = nullptr;
  for (const ListedShot& listed : results.list) {
    if (std::exchange(last, listed.file.get()) == listed.file.get() || listed.isLeftOut) continue;
    const std::size_t firstRun =
        all.tracks.empty() ? 0 : 1 + std::ranges::max(all.tracks, {}, &Track::run).run;
    for (const Track& track : listed.file->recording.tracks)
      all.tracks.emplace_back(track).run += firstRun;
  }
  return all;
}

std::shared_ptr<const RecordedFile> readRecording(const LabRecording& recording) {
  RecordingSource& source = *recording.source;
  Settings deciding = defaultSettings();
  copySettings(readingSettings(), recording.answers, deciding);
  const std::string with = fmt::format("{} {} {}\n{}", currentLanguage(), source.isWaiting(),
                                       asFlags(deciding), recording.name);
  if (with == source.lastReadWith) return source.lastRead;
  const Reading reading = makeReading(recording.answers);
  RecordedFile file = readWith(recording.name, reading,
                               [&] { return recordingFrom(source, recording.name, reading); });
  file.isWaiting = source.isWaiting();
  source.lastReadWith = with;
  return source.lastRead = std::make_shared<const RecordedFile>(std::move(file));
}

LabResults measureLab(const LabWork& lab, const std::optional<Setup>& model, Threads threads) {
  const std::vector<LabRecording>& all = lab.recordings;
  std::vector<std::shared_ptr<const RecordedFile>> files(all.size());
  parallelJobs(all.size(), threads, [&](std::size_t i) { files[i] = readRecording(all[i]); });
  LabResults results;
  for (std::size_t i = 0; i < all.size(); i += files[i]->paths.size()) {
    if (i + 1 < all.size() && all[i].submission == all[i + 1].submission &&
        files[i]->holdsOneBall() && files[i + 1]->holdsOneBall())
      files[i] = std::make_shared<const RecordedFile>(
          joined(*files[i], *files[i + 1], makeReading(all[i].answers).motion));
    const std::string author = all[i].author.empty() ? lab.settings.author.text() : all[i].author;
    listShots({i, files[i], author, all[i].isLeftOut}, all[i], results.list);
  }
  findDuplicates(results);

  std::vector<Measurement>& used = results.used.shots;
  for (const ListedShot& listed : results.list) {
    if (listed.isLeftOut) continue;
    listed.shot ? used.push_back(*listed.shot) : results.used.errors.push_back(listed.error);
  }
  if (!model) return results;
  findArrivals(used, model->reach());
  auto next = used.begin();
  for (ListedShot& listed : results.list) {
    if (!listed.shot || listed.isLeftOut) continue;
    next->prediction = predict(*next, *model);
    listed.shot = *next++;
  }
  return results;
}

}  // namespace locus
