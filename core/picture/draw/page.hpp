#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/picture/draw/canvas.hpp"

/// The title, captions and legend around a figure. Each function takes its room off the rectangle
/// that is left.
namespace locus {

/// Writes the user's title and the caption, and returns the room between them.
Rect openPage(Canvas& canvas, const Appearance& look, const std::string& caption);

void topLine(Canvas& canvas, Rect& room, const TextStyle& style, const std::string& words);
inline void writeHeading(Canvas& canvas, Rect& room, const std::string& words) {
  topLine(canvas, room, {canvas.theme().ink, TextStyle::large}, words);
}
void bottomLine(Canvas& canvas, Rect& room, const TextStyle& style, const std::string& words);

struct LegendEntry {
  std::string name;
  Color color;
  std::optional<Marker> marker;
  std::optional<Dash> line = std::nullopt;
};

/// The entries of the two balls, with their markers, and then `more`.
std::vector<LegendEntry> ballEntries(const Theme& theme, std::string striker, std::string target,
                                     const std::vector<LegendEntry>& more = {});

/// Entries flow in rows along the top.
void legend(Canvas& canvas, Rect& room, const std::vector<LegendEntry>& entries);

/// One large figure with a note under it, and a column of entries at the right.
void headline(Canvas& canvas, Rect& room, const TextStyle& style, const std::string& figure,
              const std::string& note, const std::vector<LegendEntry>& entries);

/// Takes `share` of the room from its right, or else from its bottom, with a gap between the two.
Rect splitOff(const Canvas& canvas, Rect& room, double share, bool fromRight);

/// A dot's radius, such that discs and diamonds look the same size.
double markerRadius(const Canvas& canvas, Marker marker, double size);

}  // namespace locus
