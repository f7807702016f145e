#include "core/picture/film.hpp"

#include <fmt/core.h>

#include "core/lab/timeline.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_loci.hpp"

namespace locus {
namespace {

FilmFrame frameAt(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Shot shot = results.shot(cursor.offset);
  const auto angle = [](std::optional<Angle> one) {
    return one ? degreesLabel(*one, 3) : "at rest";
  };
  const Directions seen = directionsIn(look.frame, results.setup(), shot);
  return {drawFigure(results, cursor, look),
          fmt::format("offset {}: {}{}{} (striker {}, target {})", numberLabel(cursor.offset, 6),
                      seen.separation ? "separation " : "",
                      separationLabel(look.frame, results.setup(), shot), frameLabel(look.frame),
                      angle(seen.striker), angle(seen.target))};
}

}  // namespace

Film sweepFilm(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const EvenRange offsets = results.sweep().offsets;
  return {offsets.count,
          [&results, offsets, cursor, look](std::size_t i) {
            return frameAt(results, {offsets[i], cursor.time}, look);
          },
          "Offset", offsets.nearest(cursor.offset)};
}

Film shotFilm(const SweepResults& results, double offset, std::size_t frames,
              const Appearance& look) {
  const Timeline timeline(results.sweep(), offset);
  const EvenRange progress{0, 1, frames};
  return {frames,
          [&results, offset, timeline, progress, look](std::size_t i) {
            return frameAt(results, {offset, timeline.timeAt(progress[i])}, look);
          },
          "Time"};
}

}  // namespace locus
