#include "core/base/jpeg.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/toml_values.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// Letters in a file's name or in a message about it.
constexpr std::size_t longestMessage = 5000;
/// Pixels and seconds. No video comes near it, and the tracker's arithmetic is safe within it.
constexpr Range videoNumbers{-1e9, 1e9};

std::string optionalText(const Value& table, std::string_view key, std::size_t mostLetters) {
  const std::optional<Value> value = table.find(key);
  return value ? value->text(mostLetters) : "";
}

std::vector<Value> tablesUnder(const Value& table, std::string_view key) {
  const std::optional<Value> value = table.find(key);
  return value ? value->tables() : std::vector<Value>{};
}

std::vector<NumberRow> rowsUnder(const Value& table, std::string_view key, std::size_t width) {
  const std::optional<Value> value = table.find(key);
  return value ? value->rows({width}, videoNumbers) : std::vector<NumberRow>{};
}

SeenDisc discIn(const NumberRow& row) {
  const std::vector<double>& at = row.numbers;
  if (at[3] <= 0) failAt(row.place(), "a radius of {} is not allowed; it must be positive", at[3]);
  return {{at[1], at[2]}, at[3], {at[4], at[5]}, at[6]};
}

void readFrames(const Value& video, Footage& footage) {
  for (const NumberRow& row : video.require("frames").rows({1, 10}, videoNumbers)) {
    FilmedFrame frame{row.numbers[0]};
    std::copy(row.numbers.begin() + 1, row.numbers.end(), frame.pose.m.begin());
    if (!footage.frames.empty() && frame.time <= footage.frames.back().time)
      failAt(row.place(), "the time {} is not allowed; it must be later than the one before",
             frame.time);
    if (!(frame.pose.areaScale({}) > 0)) failAt(row.place(), "no camera moves like this");
    footage.frames.push_back(frame);
  }
  if (footage.frames.size() < 2)
    failAt(video.require("frames").place(), "a video needs at least two frames");
}

Trace traceIn(const Value& table, const Footage& footage) {
  table.allowOnly({"marks", "doubts"});
  Trace trace;
  for (const NumberRow& row : table.require("marks").rows({7}, videoNumbers)) {
    const double time = row.numbers[0];
    if (footage.frames[footage.frameAt(time)].time != time ||
        (!trace.sightings.empty() && time <= trace.sightings.back().time))
      failAt(row.place(), "the time {} is not allowed; expected that of a later frame", time);
    trace.sightings.push_back({time, discIn(row)});
  }
  if (trace.sightings.empty()) failAt(table.require("marks").place(), "a track needs a mark");
  for (const NumberRow& row : rowsUnder(table, "doubts", 1)) trace.doubts.push_back(row.numbers[0]);
  return trace;
}

void readVideo(const Value& recording, const Value& video, RecordingSource& source) {
  video.allowOnly(
      {"size", "repeats", "cut_short", "frames", "resting", "sheet", "strobe", "strobe_time"});
  Footage footage{
      .name = source.path,
      .size = video.require("size").twoNumbers({1, videoNumbers.most}, "[width, height]"),
      .repeats = video.require("repeats").whole({0, videoNumbers.most}),
      .isCutShort = video.require("cut_short").truth()};
  readFrames(video, footage);
  for (const NumberRow& row : rowsUnder(video, "resting", 7))
    footage.resting.push_back(discIn(row));
  if (const std::vector<NumberRow> rows = rowsUnder(video, "sheet", 2); !rows.empty()) {
    if (rows.size() != 4) failAt(rows.back().place(), "a sheet needs four corners");
    std::ranges::transform(rows, footage.sheet.emplace().begin(), [](const NumberRow& row) {
      return Vec2{row.numbers[0], row.numbers[1]};
    });
  }
  for (const Value& table : tablesUnder(recording, "tracks"))
    footage.traces.push_back(traceIn(table, footage));
  source.footage = std::make_shared<const Footage>(std::move(footage));
  if (const auto time = video.find("strobe_time")) source.strobeTime = time->number(videoNumbers);
  const std::optional<Value> strobe = video.find("strobe");
  if (strobe) source.strobe = strobe->lines();
  if (strobe && !isJpegText(source.strobe))
    failAt(strobe->place(), "the picture is damaged; expected a JPEG file in base64");
}

LabRecording recordingIn(const Value& table) {
  table.allowOnly({"name", "file", "notes", "author", "submission", "left_out", "error", "answers",
                   "video", "tracks"});
  LabRecording recording{.source = std::make_shared<RecordingSource>(),
                         .name = table.require("name").text(longestMessage),
                         .notes = optionalText(table, "notes", limits::noteLetters),
                         .author = optionalText(table, "author", longestMessage)};
  if (const auto value = table.find("left_out")) recording.isLeftOut = value->truth();
  if (const auto value = table.find("submission"))
    recording.submission = std::to_string(value->whole({0, limits::submittedFiles}));
  if (const auto value = table.find("answers")) recording.answers = value->settings(isAnswer);
  checkAnswers(recording.answers);

  RecordingSource& source = *recording.source;
  source.path = table.require("file").text(longestMessage);
  if (const auto error = table.find("error")) {
    source.error = source.path + ": " + error->text(longestMessage);
  } else if (const auto video = table.find("video")) {
    readVideo(table, *video, source);
  } else {
    for (const Value& part : table.require("tracks").tables()) {
      part.allowOnly({"sheet", "table"});
      source.tables.push_back(
          {optionalText(part, "sheet", longestMessage), part.require("table").lines()});
    }
  }
  return recording;
}

AimChoice aimedShotIn(const Value& table) {
  table.allowOnly({"mass", "restitution", "direction", "guess"});
  constexpr Range radians{-1e3, 1e3};
  const std::optional<Value> guess = table.find("guess");
  return {table.require("mass").number(positive), table.require("restitution").number(zeroToOne),
          Angle::fromRadians(table.require("direction").number(radians)),
          guess ? std::optional(Angle::fromRadians(guess->number(radians))) : std::nullopt};
}

EditedScene editedSceneIn(const Value& table) {
  table.allowOnly({"name", "playing", "offset", "value", "time", "original", "edited"});
  const auto scene = [&](std::string_view key) {
    Scene read = readScene(table.require(key).lines(), table.require(key).place());
    read.name = table.require("name").text(longestMessage);
    return std::make_shared<const Scene>(std::move(read));
  };
  EditedScene edited{.original = scene("original"),
                     .chosen = scene("edited"),
                     .isPlaying = table.require("playing").truth()};
  if (const auto value = table.find("offset")) edited.cursor.offset = value->number(anySign);
  if (const auto value = table.find("value")) edited.cursor.value = value->number(anySign);
  if (const auto value = table.find("time")) edited.cursor.time = value->number(anySign);
  return edited;
}

}  // namespace

bool isLabFile(std::string_view text) {
  return text.starts_with("# A lab file") || text.find("\n[[recording]]") != std::string_view::npos;
}

Document readLabFile(std::string_view text, const std::string& name) {
  const std::string file = printable(name);
  const toml::table table = parseToml(text, file, labFormat);
  const Value root(table, "", file);
  if (!root.find("end"))
    fail(
        "{}:{}: the lab file is cut short here, since it lacks its last line, [end]; save or copy "
        "it again",
        file, 1 + std::ranges::count(text, '\n'));
  LabWork lab{root.settings(isKeptInLabFile,
                            {"format", "recording", "measure", "aim", "shot", "scene", "end"})};
  for (const auto field : {&Settings::author, &Settings::title}) {
    if ((lab.settings.*field).value == "") unset(lab.settings, {field});
  }
  for (const Value& recording : tablesUnder(root, "recording")) {
    if (lab.recordings.size() == limits::submittedFiles)
      failAt(recording.place(), "this passes the limit of {} recordings", limits::submittedFiles);
    lab.recordings.push_back(recordingIn(recording));
  }
  if (const auto measure = root.find("measure"))
    lab.shown = measure->require("shown").whole({1, limits::submittedFiles}) - 1;

  Document document{.lab = std::make_shared<const LabWork>(std::move(lab))};
  if (const auto aim = root.find("aim"))
    document.aim = aim->settings([](const SettingSpec& /*spec*/) { return true; });
  for (const Value& shot : tablesUnder(root, "shot"))
    document.aimedShots.push_back(aimedShotIn(shot));
  for (const Value& scene : tablesUnder(root, "scene"))
    document.scenes.push_back(editedSceneIn(scene));
  return document;
}

}  // namespace locus
