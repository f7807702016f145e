#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/track_figures.hpp"

namespace locus {
namespace {

/// A row of equal cells across the room.
void writeRow(Canvas& canvas, Rect& room, Color color, std::span<const std::string> cells) {
  const double height = canvas.lineHeight(TextStyle::small);
  const double width = room.width() / static_cast<double>(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i)
    canvas.fittedText({color, TextStyle::small}, cells[i],
                      room.min + Vec2{width * static_cast<double>(i), height / 2},
                      width - canvas.px(8));
  room.min.y += height;
}

/// As many columns as fit across, and the rest below them while there is room.
void drawHead(Canvas& canvas, Rect& room, const TableHead& head, double lowest) {
  const auto across = static_cast<std::size_t>(greater(room.width() / canvas.px(140), 2.0));
  const double height = canvas.lineHeight(TextStyle::small);
  const std::size_t rows = head.headings.size() > across ? 2 : head.rows.size();
  for (std::size_t first = 0; first < head.headings.size() && room.min.y + 3 * height < lowest;
       first += across) {
    for (std::size_t row = 0; row <= std::min(rows, head.rows.size()); ++row) {
      const std::vector<std::string>& all = row == 0 ? head.headings : head.rows[row - 1];
      std::vector<std::string> cells(across);
      for (std::size_t i = first; i < std::min(first + across, all.size()); ++i)
        cells[i - first] =
            row == 0 ? fmt::format("{}: {}", i + 1, printable(all[i])) : printable(all[i]);
      writeRow(canvas, room, row == 0 ? canvas.theme().accent : canvas.theme().muted, cells);
    }
    room.min.y += height / 2;
  }
}

}  // namespace

/// What was read from a file: the first rows of its table, every track, and the hits by their
/// numbers.
Picture tracksFigure(const ShownRecordings& recordings, const Appearance& look) {
  const RecordedFile& file = *recordings.file;
  if (file.recording.footage) return videoFigure(recordings, look);
  const std::vector<Track>& tracks = file.recording.tracks;
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, recordingLabel(printable(file.name())));
  writeHeading(canvas, room,
               file.isWaiting ? tr("Looking for the balls…")
               : tracks.empty()
                   ? tr("Nothing could be read yet")
                   : tr("Tracks: {tracks} · hits: {hits}", tracks.size(), file.hits.size()));
  drawHead(canvas, room, file.question ? file.question->head : file.recording.head,
           tracks.empty() ? room.max.y : room.min.y + room.height() / 4);
  Rect bounds = Rect::empty();
  for (const Track& track : tracks) {
    for (const TrackPoint& mark : track.marks) bounds.include(mark.position);
  }
  if (!std::isnormal(length(bounds.size()))) return canvas.finish();
  SceneView view(canvas, room, bounds.grown(0.08 * length(bounds.size())), look.camera);
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    constexpr std::size_t mostDots = 400;
    Path dots;
    for (std::size_t k = 0; k < tracks[i].marks.size(); k += 1 + tracks[i].marks.size() / mostDots)
      dots.push_back(tracks[i].marks[k].position);
    view.locus({theme.series(i), i % 2 == 0 ? Marker::Disc : Marker::Diamond}, 2.4, dots);
  }
  for (std::size_t i = 0; i < file.hits.size(); ++i) {
    const Collision& hit = file.hits[i];
    const bool isShown = !recordings.shots.empty() && recordings.shot().hit == i + 1;
    const Vec2 middle = view.toPixel((hit.striker.position + hit.target.position) / 2);
    const double radius = greater(hit.distance() * view.viewport().scale, canvas.px(12));
    canvas.ring({theme.ink, isShown ? 2.5 : 1.2, isShown ? Dash::Solid : Dash::Dashed}, middle,
                radius);
    canvas.labelBeside({theme.ink}, tr("hit {number}", i + 1), middle - Vec2{0, radius}, {0, -1});
  }
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (!tracks[i].marks.empty())
      view.name(theme.series(i), printable(tracks[i].name), tracks[i].marks.back().position, 0);
  }
  view.scaleBar({printable(file.recording.lengthUnit)}, std::nullopt);
  return canvas.finish();
}

}  // namespace locus
