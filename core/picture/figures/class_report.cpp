#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {

namespace {

void addSummary(std::vector<Picture>& pages, const MeasuredFiles& work, const Appearance& look) {
  const std::size_t count = work.shots.size() + work.errors.size();
  for (std::size_t next = 0; next < count;) {
    Canvas canvas(look);
    const Theme& theme = canvas.theme();
    Rect room = openPage(canvas, look, "");
    topLine(canvas, room, {theme.ink, TextStyle::large}, tr("Summary"));
    constexpr double fileShare = 0.4;
    writeRow(canvas, room, theme.muted,
             std::array<std::string, 5>{tr("file"), tr("separation"), tr("cut angle"),
                                        tr("restitution"), tr("warnings")},
             fileShare);
    do {
      if (next >= work.shots.size()) {
        topLine(canvas, room, {theme.striker, TextStyle::small},
                work.errors[next - work.shots.size()]);
        continue;
      }
      const Measurement& shot = work.shots[next];
      writeRow(canvas, room, shot.warnings.empty() ? theme.ink : theme.striker,
               std::array{shot.label(),
                          shot.separation
                              ? localNumber(withError({shot.separation->angle.degrees(),
                                                       shot.separation->uncertainty.degrees()})) +
                                    "°"
                              : tr(nameOf(shot.outcome)),
                          degreesLabel(apart(shot.cut, {}), 1),
                          localNumber(withError({shot.restitution, shot.restitutionUncertainty})),
                          std::to_string(shot.warnings.size())},
               fileShare);
    } while (++next < count && room.height() > 2 * canvas.lineHeight(TextStyle::small));
    pages.push_back(canvas.finish());
  }
}

/// The picture above, and the numbers and warnings below it.
Picture recordingPage(const Measurement& shot, Appearance look) {
  const ImageSize whole = look.size;
  look.size.height = whole.height * 11 / 20;
  look.hidden.insert(Part::Caption);
  look.title = shot.label();
  Picture picture = measuredShotFigure({{&shot, 1}}, look);
  picture.size = whole;
  Canvas canvas(std::move(picture), look.theme);
  Rect room =
      Rect{{0, static_cast<double>(look.size.height)}, canvas.bounds().max}.grown(-canvas.px(18));
  for (const auto& row : puckTable(shot))
    writeRow(canvas, room, row[0].empty() ? canvas.theme().muted : canvas.theme().ink, row, 0.12);
  room.min.y += canvas.px(10);
  topLine(canvas, room, {canvas.theme().ink, TextStyle::small}, verdictOnMomentum(shot));
  for (const std::string& warning : shot.warnings)
    topLine(canvas, room, {canvas.theme().striker, TextStyle::small},
            tr("Warning: {warning}", {{"warning", warning}}));
  return canvas.finish();
}

}  // namespace

std::vector<Picture> classReport(const MeasuredFiles& work, const std::optional<Setup>& model,
                                 const Appearance& look) {
  std::vector<Picture> pages{measuredAnglesFigure({.shots = work.shots, .model = model}, look)};
  addSummary(pages, work, look);
  for (const Measurement& shot : work.shots) {
    pages.push_back(recordingPage(shot, look));
    pages.push_back(motionFigure({{&shot, 1}}, look));
  }
  return pages;
}

void writeRow(Canvas& canvas, Rect& room, Color color, std::span<const std::string> cells,
              double firstShare) {
  const double height = canvas.lineHeight(TextStyle::small);
  double x = room.min.x;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const double width =
        room.width() *
        (i == 0 ? firstShare : (1 - firstShare) / static_cast<double>(cells.size() - 1));
    canvas.fittedText({color, TextStyle::small}, cells[i], {x, room.min.y + height / 2},
                      width - canvas.px(8));
    x += width;
  }
  room.min.y += height;
}

}  // namespace locus
