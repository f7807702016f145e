#include "core/picture/film.hpp"

#include "core/base/language.hpp"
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
  const std::string at = (variation ? valueLabel(*variation, value, look.units) + ", " : "") +
                         shotLabel(cursor.offset, look);
  const std::string striker = tr(look.names.striker);
  const std::string target = tr(look.names.target);
  if (!look.shows(Part::Answer))
    return tr("At {shot}, which way will each ball go? What follows the hit is hidden.", at);
  if (shot.outcome == Outcome::Miss)
    return tr("At {shot} the {striker} misses the {target}.", at, striker, target);
  if (shot.outcome == Outcome::Stuck)
    return tr("At {shot} the balls stick. {sentence}.", at, stuckLabel(setup, shot, look.units));
  if (!seen.separation || !seen.striker || !seen.target)
    return shot.outcome == Outcome::HeadOn
               ? tr("At {shot} the hit is head-on, so there is no separation.", at)
               : tr("At {shot} one ball stops, so there is no separation.", at);
  return tr(
      "At {shot} the separation is {angle}: the {striker} leaves at {first} and the {target} at "
      "{second}.",
      at, inFrame(look.frame, degreesLabel(*seen.separation, shownDecimals)), striker,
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
          sweep.variation ? tr(sweep.variation->label) : tr("Offset"),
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
          tr("Time")};
}

}  // namespace locus
