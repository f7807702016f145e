#include <filesystem>

#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

std::string textLine(std::string_view key, std::string_view text) {
  return fmt::format("{} = {}\n", key, tomlText(text));
}

std::string optionalLine(std::string_view key, std::string_view text) {
  return text.empty() ? "" : textLine(key, text);
}

/// Numbers stand in rows of text, which is read many times faster than TOML's lists. Each has as
/// many digits as give it back exactly.
std::string discRow(double time, const SeenDisc& disc) {
  return fmt::format("{} {} {} {} {} {} {}\n", time, disc.centre.x, disc.centre.y, disc.radius,
                     disc.stretch.x, disc.stretch.y, disc.roundness);
}

std::string videoTables(const RecordingSource& source) {
  const Footage& footage = *source.footage;
  std::string rows;
  for (const FilmedFrame& frame : footage.frames) {
    rows += frame.pose == Homography{}
                ? fmt::format("{}\n", frame.time)
                : fmt::format("{} {}\n", frame.time, fmt::join(frame.pose.m, " "));
  }
  std::string text =
      fmt::format("\n[recording.video]\nsize = [{}, {}]\nrepeats = {}\ncut_short = {}\n",
                  footage.size.x, footage.size.y, footage.repeats, footage.isCutShort) +
      textLine("frames", rows);
  rows.clear();
  for (const SeenDisc& disc : footage.resting) rows += discRow(0, disc);
  text += optionalLine("resting", rows);
  rows.clear();
  for (std::size_t i = 0; footage.sheet && i < 4; ++i)
    rows += fmt::format("{} {}\n", footage.sheet->at(i).x, footage.sheet->at(i).y);
  text += optionalLine("sheet", rows) + optionalLine("strobe", source.strobe);
  if (source.strobeTime) text += fmt::format("strobe_time = {}\n", *source.strobeTime);
  for (const Trace& trace : footage.traces) {
    rows.clear();
    for (const Sighting& one : trace.sightings) rows += discRow(one.time, one.disc);
    text += "\n[[recording.tracks]]\n" + textLine("marks", rows) +
            optionalLine("doubts", fmt::format("{}", fmt::join(trace.doubts, "\n")));
  }
  return text;
}

std::string recordingTables(LabRecording recording, const Settings& ofLab, std::size_t submission) {
  const RecordingSource& source = *recording.source;
  if (recording.author == ofLab.author.value) recording.author.clear();
  // The folders of a path would tell the reader of the file about the writer's computer.
  const std::string file = printable(std::filesystem::path(source.path).filename().string());
  std::string text =
      "\n[[recording]]\n" +
      textLine("name", recording.name == source.path ? file : printable(recording.name)) +
      textLine("file", file) + textLine("notes", recording.notes) +
      optionalLine("author", recording.author);
  if (submission > 0) text += fmt::format("submission = {}\n", submission);
  if (recording.isLeftOut) text += "left_out = true\n";
  text += optionalLine("error", source.isWaiting()
                                    ? tr("the video was not read to its end; open it again")
                                    : printable(withoutFileName(source.error, source.path)));
  text += "\n[recording.answers]\n" + settingLines(recording.answers, isAnswer);
  for (const TableText& table : source.tables)
    text += "\n[[recording.tracks]]\n" + optionalLine("sheet", printable(table.sheet)) +
            textLine("table", table.text);
  return source.footage ? text + videoTables(source) : text;
}

std::string withTables(const LabWork& lab, const std::string& more) {
  std::string text =
      fmt::format("# A lab file of locus.\nformat = {}\n", labFormat) +
      textLine("author", lab.settings.author.text()) +
      textLine("title", lab.settings.title.text()) +
      settingLines(lab.settings, [](const SettingSpec& spec) {
        return isKeptInLabFile(spec) && !spec.is(&Settings::author, &Settings::title);
      });
  std::size_t submission = 0;
  for (std::size_t i = 0; i < lab.recordings.size(); ++i) {
    if (i > 0 && lab.recordings[i].submission != lab.recordings[i - 1].submission) ++submission;
    text += recordingTables(lab.recordings[i], lab.settings, submission);
  }
  return text + more + "\n[end]\n";
}

}  // namespace

bool isKeptInLabFile(const SettingSpec& spec) {
  return contains(modelSettings, spec.field) ||
         spec.is(&Settings::author, &Settings::title, &Settings::question, &Settings::note,
                 &Settings::paper);
}

Settings withKeptSettings(const Settings& kept, Settings over) {
  for (const Field& field : fieldsWhere(isKeptInLabFile)) {
    if (!isGiven(over, field)) copySettings({field}, kept, over);
  }
  return over;
}

std::string writeLabFile(const LabWork& lab) {
  return withTables(lab, "");
}

std::string writeAutosave(const Document& document) {
  std::string text = fmt::format("\n[measure]\nshown = {}\n\n[aim]\n", document.lab->shown + 1) +
                     settingLines(document.aim, [](const SettingSpec& spec) {
                       return spec.is(&Settings::mass, &Settings::restitution);
                     });
  for (const AimChoice& shot : document.aimedShots) {
    text += fmt::format("\n[[shot]]\nmass = {}\nrestitution = {}\ndirection = {}\n", shot.mass,
                        shot.restitution, shot.direction.radians());
    if (shot.guess) text += fmt::format("guess = {}\n", shot.guess->radians());
  }
  for (const EditedScene& scene : document.scenes) {
    text += "\n[[scene]]\n" + textLine("name", printable(scene.original->name)) +
            fmt::format("playing = {}\n", scene.isPlaying);
    // The cursor of a scene that plays would make each autosave differ from the last.
    if (!scene.isPlaying)
      text += fmt::format("offset = {}\nvalue = {}\n", scene.cursor.offset, scene.cursor.value);
    if (!scene.isPlaying && scene.cursor.time)
      text += fmt::format("time = {}\n", *scene.cursor.time);
    text += textLine("original", writeScene(*scene.original)) +
            textLine("edited", writeScene(*scene.chosen));
  }
  return withTables(*document.lab, text);
}

}  // namespace locus
