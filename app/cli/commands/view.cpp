#include <algorithm>
#include <limits>
#include <memory>

#include "app/cli/inputs.hpp"
#include "app/cli/tracks.hpp"
#include "app/terminal.hpp"
#include "app/viewer/lab.hpp"
#include "app/viewer/recording_lab.hpp"
#include "app/viewer/window/window.hpp"
#include "core/base/text.hpp"
#include "core/scene/resolve/sweep_settings.hpp"

namespace locus {
namespace {

constexpr Option plainOption{"no-shaders", "",
                             "draw with plain polygons, as on a card without GLSL"};

bool opensTracks(const Arguments& arguments) {
  return !arguments.operands.empty() &&
         (arguments.settings.columns.given || arguments.settings.decimal.given ||
          std::ranges::all_of(arguments.operands, [](const std::string& path) {
            return looksLikeTracks(path) || isVideoName(path);
          }));
}

ExitStatus runView(const Arguments& arguments) {
  // Input is judged first, so that a mistake is named even where there is no display.
  DesktopHost host;
  std::vector<std::unique_ptr<Lab>> labs;
  if (opensTracks(arguments)) {
    labs.push_back(std::make_unique<RecordingLab>(arguments.operands, arguments.settings, host));
  } else {
    for (const Scene& scene : scenesFor(arguments)) labs.push_back(labFor(scene, host));
  }
  host.decodeInBackground();
  for (const std::unique_ptr<Lab>& lab : labs) warn(lab->warnings());
  Viewer viewer(std::move(labs), host);
  showWindow(viewer, host, arguments.has(plainOption) ? Shading::Plain : Shading::Smooth);
  return ExitStatus::Done;
}

}  // namespace

Command viewCommand() {
  return {.name = "view",
          .operands = "[SCENE...]",
          .mostOperands = std::numeric_limits<std::size_t>::max(),
          .summary =
              "Open the window on the animated sweep, a scene or track files. F1 lists its keys.",
          .options = {plainOption},
          .settings = settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Machine,
                                  Topic::Picture, Topic::Animation, Topic::Measuring}),
          .ownSettings = {{&Settings::figure, "what to draw", "shot",
                           figureChoices({Subject::Sweep, Subject::Run, Subject::Recordings})}},
          .examples = {{"locus", "the classic sweep"},
                       {"locus view protons alpha neutron",
                        "a lecture: Page Down goes to the next scene"},
                       {"locus view --offset 30 --mass 2 --theme light", "paused on one shot"}},
          .run = runView};
}

}  // namespace locus
