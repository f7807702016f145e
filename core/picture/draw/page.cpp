#include "core/picture/draw/page.hpp"

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"

namespace locus {
namespace {

/// Text that is made a little smaller to fit one line, and otherwise wrapped. It is made smaller
/// still only if it would take more than `mostHeight`.
struct Paragraph {
  Paragraph(const Canvas& canvas, const TextStyle& wanted, const std::string& words, double width,
            double mostHeight)
      : style(wanted) {
    constexpr double leastForOneLine = 0.8;  // Of the wanted size.
    constexpr double shrinking = 0.9;
    constexpr std::size_t mostLines = 12;
    const double smallest = canvas.fittedSize(wanted.size, words + " ", 0);
    const double forOneLine = canvas.fittedSize(wanted.size, words, width);
    if (forOneLine >= leastForOneLine * wanted.size) style.size = forOneLine;
    while (true) {
      lines = canvas.wrapped(words, style.size, width, mostLines);
      lineHeight = canvas.lineHeight(style.size);
      if (lines.size() == 1 || height() <= mostHeight) return;
      if (style.size <= smallest) break;
      style.size = greater(style.size * shrinking, smallest);
    }
    lines = canvas.wrapped(words, style.size, width,
                           static_cast<std::size_t>(greater(mostHeight / lineHeight, 3.0)));
  }

  [[nodiscard]] double height() const { return lineHeight * static_cast<double>(lines.size()); }

  void draw(Canvas& canvas, Vec2 corner, double width) const {
    for (const std::string& line : lines) {
      canvas.fittedText(style, line, {corner.x, corner.y + lineHeight / 2}, width);
      corner.y += lineHeight;
    }
  }

  std::vector<std::string> lines;
  TextStyle style;
  double lineHeight = 0;
};

/// One paragraph leaves at least the rest of the room to the figure.
constexpr double mostShareOfRoom = 0.14;

double swatchWidth(const Canvas& canvas, const LegendEntry& entry) {
  return canvas.px(entry.line ? 38 : 19);
}

double entryWidth(const Canvas& canvas, const LegendEntry& entry, double size) {
  return swatchWidth(canvas, entry) + canvas.widthOf(entry.name, size);
}

void drawEntry(Canvas& canvas, const LegendEntry& entry, Vec2 left, double size) {
  const double swatch = swatchWidth(canvas, entry);
  if (!canvas.text({canvas.theme().ink, size}, entry.name, left + Vec2{swatch, 0})) return;
  const Vec2 run{swatch - canvas.px(7), 0};
  if (entry.line) canvas.line({entry.color, 2, *entry.line}, {left, left + run});
  if (entry.marker) {
    canvas.dots(entry.color, *entry.marker, markerRadius(canvas, *entry.marker, 5),
                {left + run / 2});
  }
}

}  // namespace

Rect openPage(Canvas& canvas, const Appearance& look, const std::string& caption) {
  const Vec2 margin{canvas.px(22), canvas.px(14)};
  Rect room{margin, canvas.bounds().max - margin};
  if (!look.title.empty()) topLine(canvas, room, {canvas.theme().ink, 28}, tr(look.title));
  if (!look.question.empty()) writeHeading(canvas, room, tr(look.question));
  if (!look.note.empty()) topLine(canvas, room, {canvas.theme().muted}, tr(look.note));
  if (look.shows(Part::Caption)) {
    bottomLine(canvas, room, {canvas.theme().muted, TextStyle::caption}, caption);
  }
  return room;
}

void topLine(Canvas& canvas, Rect& room, const TextStyle& style, const std::string& words) {
  const Paragraph paragraph(canvas, style, words, room.width(), mostShareOfRoom * room.height());
  paragraph.draw(canvas, room.min, room.width());
  room.min.y += paragraph.height() + canvas.px(3);
}

void bottomLine(Canvas& canvas, Rect& room, const TextStyle& style, const std::string& words) {
  const Paragraph paragraph(canvas, style, words, room.width(), mostShareOfRoom * room.height());
  paragraph.draw(canvas, {room.min.x, room.max.y - paragraph.height()}, room.width());
  room.max.y -= paragraph.height() + canvas.px(3);
}

std::vector<LegendEntry> ballEntries(const Theme& theme, std::string striker, std::string target,
                                     const std::vector<LegendEntry>& more) {
  std::vector<LegendEntry> entries{{std::move(striker), theme.striker, Marker::Disc},
                                   {std::move(target), theme.target, Marker::Diamond}};
  append(entries, more);
  return entries;
}

void legend(Canvas& canvas, Rect& room, const std::vector<LegendEntry>& entries) {
  const double height = canvas.lineHeight(TextStyle::small);
  double x = room.min.x;
  for (const LegendEntry& entry : entries) {
    const double width = entryWidth(canvas, entry, TextStyle::small);
    if (x > room.min.x && x + width > room.max.x) {
      x = room.min.x;
      room.min.y += height;
    }
    drawEntry(canvas, entry, {x, room.min.y + height / 2}, TextStyle::small);
    x += width + canvas.px(20);
  }
  room.min.y += height + canvas.px(5);
}

void headline(Canvas& canvas, Rect& room, const TextStyle& style, const std::string& figure,
              const std::string& note, const std::vector<LegendEntry>& entries) {
  // A least width keeps the column still while its numbers change in an animation.
  const bool compact = room.width() < canvas.px(520) || room.height() < canvas.px(350);
  const double entrySize = compact ? TextStyle::caption : TextStyle::normal;
  double column = entries.empty() ? 0 : canvas.px(205) * entrySize / TextStyle::normal;
  for (const LegendEntry& entry : entries)
    column = greater(column, entryWidth(canvas, entry, entrySize));
  Vec2 at{room.max.x - column, room.min.y + canvas.px(compact ? 9 : 16)};
  for (const LegendEntry& entry : entries) {
    drawEntry(canvas, entry, at, entrySize);
    at.y += canvas.lineHeight(entrySize);
  }

  Rect left{room.min, {room.max.x - column - canvas.px(12), room.max.y}};
  const TextStyle large{style.color, compact ? 0.7 * style.size : style.size};
  const double height = canvas.px(large.size) * 1.12;
  canvas.fittedText(large, figure, {left.min.x, left.min.y + height / 2}, left.width());
  left.min.y += height;
  // Where there is little room, the note passes under the column.
  if (compact) left.max.x = room.max.x;
  if (compact && entries.size() > 2) left.min.y = at.y - canvas.px(9);
  topLine(canvas, left, {canvas.theme().muted, entrySize}, note);
  room.min.y = left.min.y;
}

Rect splitOff(const Canvas& canvas, Rect& room, double share, bool fromRight) {
  const auto along = fromRight ? &Vec2::x : &Vec2::y;
  Rect part = room;
  room.max.*along -= share * room.size().*along + canvas.px(8);
  part.min.*along = room.max.*along + canvas.px(16);
  return part;
}

double markerRadius(const Canvas& canvas, Marker marker, double size) {
  return canvas.px(size) * (marker == Marker::Diamond ? 1.3 : 1);
}

}  // namespace locus
