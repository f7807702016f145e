#include "app/cli/tracks.hpp"

#include <mutex>

#include "app/cli/submissions.hpp"
#include "app/terminal.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/output_file.hpp"
#include "core/output/video_decoder.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/lab/sources.hpp"
#include "core/scene/resolve/physics_settings.hpp"

namespace locus {
namespace {

SubmittedFile standardInput() {
  UnnamedFile file;
  const std::string bytes = readFile("/dev/stdin", limits::trackBytes);
  file.write(bytes);
  return {.name = startsAsVideo(bytes) ? "-.mp4" : "-", .unpack = [file] { return file; }};
}

std::vector<SubmittedFile> filesNamedBy(const Arguments& arguments) {
  std::vector<SubmittedFile> files;
  for (const std::string& operand : arguments.operands) {
    if (!holdsSubmissions(operand)) {
      files.push_back(operand == "-" ? standardInput()
                                     : SubmittedFile{.name = operand, .path = operand});
      // Several lab files are several students' work.
      if (arguments.operands.size() > 1 && lowerCase(operand).ends_with(".toml"))
        files.back().author = files.back().path.stem();
      continue;
    }
    for (SubmittedFile& file : submittedFiles(operand)) {
      file.submission = operand + "/" + file.submission;
      if (!file.path.empty()) protectInput(file.path);
      files.push_back(std::move(file));
    }
  }
  return files;
}

/// Tracks the video at `path`, which for one that was unpacked is not the source's own.
void trackVideo(const LabRecording& recording, const std::string& path, Strobes strobes,
                const Progress& progress) {
  RecordingSource& source = *recording.source;
  Videos videos([&](const std::shared_ptr<VideoJob>& job) { decodeVideo(*job, path, progress); });
  readVideo(recording, videos);
  if (strobes == Strobes::Skipped) return;
  const bool isAtHand = std::exchange(source.isAtHand, true);
  const std::shared_ptr<const RecordedFile> file = readRecording(recording);
  const std::size_t hit = makeHitChoice(recording.answers).number.value_or(1);
  keepStrobe(source, *file, hit <= file->hits.size() ? &file->hits[hit - 1] : nullptr, videos);
  source.isAtHand = isAtHand;
}

LabWork readSubmitted(const SubmittedFile& file, const Settings& flags, Strobes strobes,
                      const Progress& progress) {
  std::optional<UnnamedFile> unpacked;
  const auto path = [&] {
    try {
      if (file.unpack && !unpacked) unpacked = file.unpack();
    } catch (const Error& error) {
      throw Error(printable(file.name) + ": " + error.what());
    }
    return unpacked ? unpacked->path() : file.path.string();
  };
  LabWork lab = openRecordings(file.name, [&] { return readFile(path(), limits::trackBytes); });
  for (LabRecording& recording : lab.recordings) {
    RecordingSource& source = *recording.source;
    recording.answers = withAnswers(recording.answers, flags);
    checkAnswers(recording.answers);
    // A lab file's recordings pair only with each other.
    recording.submission += "/" + file.submission + (source.isAtHand ? "" : "/" + file.name);
    if (recording.author.empty())
      recording.author = lab.settings.author.value.value_or(printable(file.author));
    // A marker must be able to find the file that it came in.
    if (!source.isAtHand && !file.submission.empty())
      recording.name = file.name + ": " + recording.name;
    if (flags.author.given) recording.author.clear();
    source.isAtHand &= file.path == file.name;
    try {
      if (source.isWaiting()) trackVideo(recording, path(), strobes, progress);
    } catch (const Error& error) {
      source.error = error.what();
    }
  }
  return lab;
}

}  // namespace

std::vector<OwnSetting> ownSettingsOfRecordings() {
  return {
      {&Settings::fps,
       "frames a second, for a table that gives no times, or a video or Tracker project that was "
       "filmed at another rate than it plays"},
      {&Settings::time,
       "the frame of a video that the figure tracks shows (default: that of the hit)"},
      {&Settings::radius,
       "the striker's radius, in the file's unit; it sets a video's scale (default: the "
       "target's if given, or else none "
       "is assumed)"},
      {&Settings::targetRadius,
       "the target's radius (default: the striker's if given, or else none is assumed)"},
      {&Settings::inertia,
       "moment of inertia over mass x radius^2 (default: 0.5, or 0.4 for rolling)"},
      {&Settings::units, "LENGTH,MASS,TIME: labels for what the file does not say"},
      {&Settings::restitution, "of a rigid model, to predict each hit with"},
      {&Settings::friction, "of that model"},
      {&Settings::tangentialRestitution, "of that model"}};
}

LabWork readOperands(const Arguments& arguments, Strobes strobes) {
  const Settings& flags = arguments.settings;
  const std::vector<SubmittedFile> files = filesNamedBy(arguments);
  std::vector<LabWork> labs(files.size());
  ProgressLine line("reading");
  const Progress overall = line.callback();
  std::mutex reporting;
  double done = 0;
  parallelJobs(files.size(), makeThreads(flags), [&](std::size_t i) {
    double reported = 0;
    const Progress progress = [&](double part) {
      const std::scoped_lock lock(reporting);
      done += greater(part - reported, 0.0) / static_cast<double>(files.size());
      reported = greater(reported, part);
      overall(done);
    };
    labs[i] = readSubmitted(files[i], flags, strobes, progress);
    progress(1);
  });
  LabWork whole{overridden(labs.size() == 1 ? labs.front().settings : defaultSettings(), flags)};
  for (LabWork& lab : labs)
    std::move(lab.recordings.begin(), lab.recordings.end(), std::back_inserter(whole.recordings));
  if (whole.recordings.empty())
    failAt(printable(arguments.operands.front()), "there are no recordings in it");
  return whole;
}

Videos videosOnThisThread() {
  return Videos([](const std::shared_ptr<VideoJob>& job) { decodeVideo(*job, job->name); });
}

void tellOf(const MeasuredFiles& work) {
  for (const std::string& error : work.errors) tell(error);
  warn(work.warnings());
  for (const std::string& note : work.notes()) tell(tr("note: {note}", note));
}

}  // namespace locus
