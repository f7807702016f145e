#include "app/viewer/recording_lab.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/draw/scene_view.hpp"

namespace locus {
namespace {

std::array<std::string, 3> filmingSteps() {
  return {tr("Lay two equal coins on a plain table."),
          tr("Film from straight above, with room for both to slide."),
          tr("Flick one coin at the other, a little off centre.")};
}

}  // namespace

std::string filmingGuideText() {
  const auto [first, second, third] = filmingSteps();
  return first + " " + second + " " + third + " " + tr("The video stays on this device.");
}

Picture filmingGuide(const Appearance& look) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, "");
  topLine(canvas, room, {theme.accent, 1.3 * TextStyle::large}, tr("Do real coins part at 90°?"));
  int number = 0;
  for (const std::string& step : filmingSteps())
    topLine(canvas, room, {theme.ink, TextStyle::large}, fmt::format("{}. {}", ++number, step));
  // What a phone's screen should show.
  SceneView view(canvas, room, {{-9, -5}, {9, 5}}, {});
  view.line({theme.muted, 5}, outline({{-8, -4.2}, {8, 4.2}}));
  view.ball(theme.striker, {-5.5, 0.8}, 0.8);
  view.ball(theme.target, {0, 0}, 0.8);
  view.arrow({theme.striker, 3}, {-4.4, 0.8}, {-1.6, 0.8});
  canvas.text({theme.accent, TextStyle::huge}, "?", view.toPixel({3.5, 0.4}), Align::Centre);
  return canvas.finish();
}

}  // namespace locus
