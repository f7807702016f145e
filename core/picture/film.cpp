#include "core/picture/film.hpp"

#include <fmt/core.h>

#include "core/lab/explanation.hpp"
#include "core/lab/timeline.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_loci.hpp"

namespace locus {
namespace {

FilmFrame frameAt(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  return {drawFigure(results, cursor, look), shotSentence(results, cursor.offset, look.frame)};
}

}  // namespace

std::string shotSentence(const SweepResults& results, double offset, Frame frame) {
  const Shot shot = results.shot(offset);
  const Directions seen = directionsIn(frame, results.setup(), shot);
  const std::string start = "At offset " + numberLabel(offset, 6);
  if (shot.outcome == Outcome::Miss) return start + " the striker misses the target.";
  if (!seen.separation || !seen.striker || !seen.target)
    return start + " the hit is head-on, so there is no separation.";
  return fmt::format("{} the separation is {}{}: the striker leaves at {} and the target at {}.",
                     start, degreesLabel(*seen.separation, shownDecimals), frameLabel(frame),
                     degreesLabel(*seen.striker, shownDecimals),
                     degreesLabel(*seen.target, shownDecimals));
}

Film sweepFilm(const SweepResults& results, const Cursor& cursor, const Appearance& look,
               CursorFrame cursorFrame) {
  const EvenRange range = results.sweep().offsets;
  std::vector<double> offsets(range.count);
  for (std::size_t i = 0; i < range.count; ++i) offsets[i] = range[i];
  auto opening = std::ranges::lower_bound(offsets, cursor.offset);
  if (cursorFrame == CursorFrame::Added && (opening == offsets.end() || *opening != cursor.offset))
    opening = offsets.insert(opening, cursor.offset);
  return {offsets.size(),
          [&results, offsets, cursor, look](std::size_t i) {
            return frameAt(results, {offsets[i], cursor.time}, look);
          },
          "Offset",
          std::min(static_cast<std::size_t>(opening - offsets.begin()), offsets.size() - 1)};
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
