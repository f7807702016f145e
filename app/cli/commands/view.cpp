#include <algorithm>
#include <limits>

#include "app/cli/inputs.hpp"
#include "app/cli/tracks.hpp"
#include "app/terminal.hpp"
#include "app/viewer/window/window.hpp"
#include "core/base/text.hpp"
#include "core/scene/resolve.hpp"

namespace locus {
namespace {

constexpr Option plainOption{"no-shaders", "",
                             "draw with plain polygons, as on a card without GLSL"};

std::optional<AnyLab> openLab(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands;
  const bool tracks = arguments.has(columnsOption) || arguments.has(decimalOption) ||
                      (!operands.empty() && std::ranges::all_of(operands, looksLikeTracks));
  if (!tracks || operands.empty()) {
    if (operands.size() > 1)
      fail("unexpected word {}; view opens one scene, or track files", inQuotes(operands[1]));
    return labFor(sceneFor(arguments));
  }
  const Settings& settings = arguments.settings;
  ClassWork work =
      measureOperands(arguments, settings.fps.given ? settings.fps.value : std::nullopt);
  if (work.shots.empty()) return std::nullopt;
  const Settings shown = forMeasuredPicture(settings, work.shots.size());
  return TrackLab(std::move(work.shots), shown, measureCommandLine(arguments));
}

ExitStatus run(const Arguments& arguments) {
  // Input is judged first, so that a mistake is named even where there is no display.
  std::optional<AnyLab> lab = openLab(arguments);
  if (!lab) return ExitStatus::Refused;
  Viewer viewer(std::move(*lab));
  warn(viewer.lab().warnings());
  showWindow(viewer, arguments.has(plainOption) ? Shading::Plain : Shading::Smooth);
  return ExitStatus::Done;
}

}  // namespace

Command viewCommand() {
  return {.name = "view",
          .operands = "[SCENE]",
          .mostOperands = std::numeric_limits<std::size_t>::max(),
          .summary =
              "Open the window on the animated sweep, a scene or track files. F1 lists its keys.",
          .options = {plainOption, columnsOption, decimalOption},
          .settings = settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Machine,
                                  Topic::Picture, Topic::Animation}),
          .examples = {{"locus", "the classic sweep"},
                       {"locus view --offset 30 --mass 2 --theme light", "paused on one shot"}},
          .run = run};
}

}  // namespace locus
