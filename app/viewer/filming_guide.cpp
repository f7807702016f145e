#include <fmt/ranges.h>

#include "app/viewer/recording_lab.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/draw/scene_view.hpp"

namespace locus {
namespace {

/// A question, and then the steps that answer it.
std::array<std::string, 4> guideLines() {
  return {tr("Do real coins part at 90°?"), "1. " + tr("Lay two equal coins on a plain table."),
          "2. " + tr("Film from straight above, with room for both to slide."),
          "3. " + tr("Flick one coin at the other, a little off centre.")};
}

}  // namespace

std::string filmingGuideText() {
  return fmt::format("{}", fmt::join(guideLines(), "\n"));
}

Picture filmingGuide(const Appearance& look) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, "");
  if (look.drawsPrompt) {
    const std::array lines = guideLines();
    topLine(canvas, room, {theme.accent, TextStyle::large}, lines.front());
    for (const std::string& step : std::span(lines).subspan(1))
      topLine(canvas, room, {theme.ink}, step);
  }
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
