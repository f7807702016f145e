#include <algorithm>
#include <limits>
#include <memory>

#include "app/cli/inputs.hpp"
#include "app/cli/submissions.hpp"
#include "app/cli/tracks.hpp"
#include "app/terminal.hpp"
#include "app/viewer/window/window.hpp"
#include "core/base/text.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/lab/sources.hpp"

namespace locus {
namespace {

constexpr Option plainOption{"no-shaders", "",
                             "draw with plain polygons, as on a card without GLSL"};

bool isRecording(const std::string& path) {
  std::error_code unknown;
  if (lowerCase(path).ends_with(".toml"))
    return std::filesystem::is_regular_file(path, unknown) &&
           isLabFile(decodeText(readFile(path, limits::trackBytes)));
  // A folder may have the name of a built-in scene.
  return path == "-" || looksLikeRecording(path) ||
         (holdsSubmissions(path) && !findBuiltInScene(path));
}

bool opensRecordings(const Arguments& arguments) {
  return !arguments.operands.empty() &&
         (arguments.settings.columns.given || arguments.settings.decimal.given ||
          std::ranges::all_of(arguments.operands, isRecording));
}

ExitStatus runView(const Arguments& arguments) {
  // Input is judged first, so that a mistake is named even where there is no display.
  DesktopHost host;
  std::optional<LabWork> recordings;
  std::vector<Scene> scenes{{.settings = arguments.settings}};
  if (opensRecordings(arguments)) {
    recordings = readOperands(arguments, Strobes::Made);
    // The flags' answers are for these files, and not for any that are opened later.
    copyAnswers(defaultSettings(), scenes.front().settings);
    scenes.front().settings.screen.set(ScreenName::Measure);
  } else {
    scenes = scenesFor(arguments);
  }
  for (const Scene& scene : scenes) warn(labFor(scene, host)->warnings());
  Viewer viewer(labFor(scenes.front(), host), host);
  viewer.setLecture(scenes);
  AutosaveFile autosave(viewer);
  if (recordings) {
    const auto isRefused = [](const LabRecording& one) {
      const std::shared_ptr<const RecordedFile> file = readRecording(one);
      return !file->error.empty() && !file->question;
    };
    if (std::ranges::all_of(recordings->recordings, isRefused))
      throw Error(readRecording(recordings->recordings.front())->error);
    viewer.addRecordings(*recordings);
    if (arguments.settings.figure.given) viewer.set("figure", *arguments.settings.figure);
    if (arguments.settings.time.given) viewer.set("video-time", exact(*arguments.settings.time));
    viewer.lab().moveCamera(makeAppearance(arguments.settings).camera);
  }
  viewer.tellOfEarlierWork();
  host.decodeInBackground();
  showWindow(viewer, host, arguments.has(plainOption) ? Shading::Plain : Shading::Smooth, autosave);
  return ExitStatus::Done;
}

}  // namespace

Command viewCommand() {
  return {
      .name = "view",
      .operands = "[SCENE...]",
      .mostOperands = std::numeric_limits<std::size_t>::max(),
      .summary =
          "Open the window on the animated sweep, a scene, recordings or a lab file. F1 lists "
          "its keys.",
      .options = {plainOption},
      .settings = settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Table,
                              Topic::Machine, Topic::Picture, Topic::Animation, Topic::Measuring}),
      .ownSettings = {{&Settings::figure, "what to draw", "shot",
                       figureChoices({Subject::Sweep, Subject::Run, Subject::Recordings})}},
      .examples = {{"locus", "the classic sweep"},
                   {"locus view protons alpha neutron",
                    "a lecture: Page Down goes to the next scene"},
                   {"locus view --offset 30 --mass 2 --theme light", "paused on one shot"}},
      .run = runView};
}

}  // namespace locus
