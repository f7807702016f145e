#include "core/picture/film.hpp"

#include <fmt/core.h>

#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/shot/explanation.hpp"
#include "core/shot/timeline.hpp"

namespace locus {
namespace {

FilmFrame frameAt(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  return {drawFigure(results, cursor, look), shotSentence(results, cursor, look)};
}

}  // namespace

std::string shotSentence(const SweepResults& results, const Cursor& cursor,
                         const Appearance& look) {
  const auto [value, setup, shot] = results.shotAt(cursor);
  const Directions seen = directionsIn(look.frame, setup, shot);
  const std::optional<Variation>& variation = results.sweep().variation;
  const std::string start = "At " +
                            (variation ? valueLabel(*variation, value, look.units) + " and " : "") +
                            shotLabel(cursor.offset, look);
  const auto& [striker, target] = look.names;
  if (!look.shows(Part::Answer))
    return start + ", which way will each ball go? What follows the hit is hidden.";
  if (shot.outcome == Outcome::Miss)
    return fmt::format("{} the {} misses the {}.", start, striker, target);
  if (shot.outcome == Outcome::Stuck)
    return start + " the balls stick. " + stuckLabel(setup, shot, look.units) + ".";
  if (!seen.separation || !seen.striker || !seen.target)
    return start + (shot.outcome == Outcome::HeadOn ? " the hit is head-on" : " one ball stops") +
           ", so there is no separation.";
  return fmt::format("{} the separation is {}{}: the {} leaves at {} and the {} at {}.", start,
                     degreesLabel(*seen.separation, shownDecimals), frameLabel(look.frame), striker,
                     degreesLabel(*seen.striker, shownDecimals), target,
                     degreesLabel(*seen.target, shownDecimals));
}

Film sweepFilm(const SweepResults& results, const Cursor& cursor, const Appearance& look,
               CursorFrame cursorFrame) {
  const Sweep& sweep = results.sweep();
  const auto swept = sweep.variation ? &Cursor::value : &Cursor::offset;
  std::vector<double> values(sweep.values().count);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = sweep.values()[i];
  auto opening = std::ranges::lower_bound(values, cursor.*swept);
  if (cursorFrame == CursorFrame::Added && (opening == values.end() || *opening != cursor.*swept))
    opening = values.insert(opening, cursor.*swept);
  return {values.size(),
          [&results, values, swept, cursor, look](std::size_t i) {
            Cursor here = cursor;
            here.*swept = values[i];
            return frameAt(results, here, look);
          },
          sweep.variation ? sweep.variation->label : "Offset",
          std::min(static_cast<std::size_t>(opening - values.begin()), values.size() - 1)};
}

Film shotFilm(const SweepResults& results, const Cursor& cursor, std::size_t frames,
              const Appearance& look) {
  const Timeline timeline(results.sweep().at(cursor.value), cursor.offset, spanOf(*look.figure));
  const EvenRange progress{0, 1, frames};
  return {frames,
          [&results, cursor, timeline, progress, look](std::size_t i) {
            return frameAt(results, {cursor.offset, timeline.timeAt(progress[i]), cursor.value},
                           look);
          },
          "Time"};
}

}  // namespace locus
