#include "core/picture/film.hpp"

#include <fmt/core.h>

#include "core/lab/timeline.hpp"
#include "core/picture/shot_loci.hpp"
#include "core/picture/wording.hpp"

namespace locus {
namespace {

FilmFrame frameAt(const Study& study, const Cursor& cursor, const Appearance& look) {
  const Shot shot = study.shot(cursor.offset);
  const auto angle = [](std::optional<Angle> one) {
    return one ? degreesLabel(*one, 3) : "at rest";
  };
  const Directions seen = directionsIn(look.frame, study.setup(), shot);
  return {drawFigure(study, cursor, look),
          fmt::format("offset {}: {}{}{} (striker {}, target {})", numberLabel(cursor.offset, 6),
                      seen.separation ? "separation " : "",
                      separationLabel(look.frame, study.setup(), shot), frameLabel(look.frame),
                      angle(seen.striker), angle(seen.target))};
}

}  // namespace

Film sweepFilm(const Study& study, const Cursor& cursor, const Appearance& look) {
  const Offsets offsets = study.sweep().offsets;
  return {offsets.count,
          [&study, offsets, cursor, look](std::size_t i) {
            return frameAt(study, {offsets[i], cursor.time}, look);
          },
          "Offset", offsets.nearest(cursor.offset)};
}

Film shotFilm(const Study& study, double offset, std::size_t frames, const Appearance& look) {
  const Timeline timeline(study.sweep(), study.shot(offset));
  const Offsets progress{0, 1, frames};
  return {frames,
          [&study, offset, timeline, progress, look](std::size_t i) {
            return frameAt(study, {offset, timeline.timeAt(progress[i])}, look);
          },
          "Time"};
}

}  // namespace locus
