#include "app/cli/inputs.hpp"
#include "app/terminal.hpp"
#include "app/viewer/window/window.hpp"

namespace locus {
namespace {

constexpr Option plainOption{"no-shaders", "",
                             "draw with plain polygons, as on a card without GLSL"};

ExitStatus run(const Arguments& arguments) {
  // Input is judged first, so that a mistake is named even where there is no display.
  Viewer viewer(labFor(sceneFor(arguments)));
  warn(viewer.lab().warnings());
  showWindow(viewer, arguments.has(plainOption) ? Shading::Plain : Shading::Smooth);
  return ExitStatus::Done;
}

}  // namespace

Command viewCommand() {
  return {.name = "view",
          .operands = "[SCENE]",
          .summary = "Open the window; with no scene, on the animated sweep. F1 lists its keys.",
          .options = {plainOption},
          .settings = settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Machine,
                                  Topic::Picture, Topic::Animation}),
          .examples = {{"locus", "the classic sweep"},
                       {"locus view --offset 30 --mass 2 --theme light", "paused on one shot"}},
          .run = run};
}

}  // namespace locus
