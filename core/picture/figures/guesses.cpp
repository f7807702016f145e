#include "core/picture/figures/guesses.hpp"

#include <fmt/format.h>

#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_layout.hpp"

namespace locus {

void drawGuesses(Canvas& canvas, SceneView& view, const Setup& setup, double offset,
                 const Appearance& look) {
  const bool asks = !look.shows(Part::Answer) && look.handles == Handles::Shown;
  const std::array arrows = guessArrows(setup, offset, look.guess);
  const std::array made{look.guess.striker, look.guess.target};
  const std::array colors{canvas.theme().striker, canvas.theme().target};
  for (std::size_t ball = 0; ball < arrows.size(); ++ball) {
    const std::optional<Angle> guess = made.at(ball);
    if (!guess && !asks) continue;
    const auto [from, to] = arrows.at(ball);
    view.arrow({colors.at(ball), 2.4, Dash::Dashed}, from, to);
    const double handle = canvas.px(13);
    if (asks) canvas.ring({canvas.theme().ink, 2}, view.toPixel(to), handle);
    const Vec2 onward = Viewport::flip(unit(to - from));
    canvas.labelBeside({colors.at(ball), TextStyle::small},
                       guess ? tr("guess {angle}", degreesLabel(*guess, 0)) : tr("drag to guess"),
                       view.toPixel(to) + onward * handle, onward);
  }
}

std::optional<std::string> missOfGuesses(const Setup& setup, const Shot& shot,
                                         const Appearance& look) {
  Directions first = directionsIn(Frame::Lab, setup, shot);
  if (shot.outcome == Outcome::Stuck) {
    // Joined balls swing about the path of their centre of mass.
    const Vec2 centre = setup.velocityOfCentre();
    first.striker = first.target =
        length(centre) > shot.restingSpeed ? std::optional(heading(centre)) : std::nullopt;
  }
  std::string text;
  const auto judge = [&](const std::string& name, std::optional<Angle> guess,
                         std::optional<Angle> leaving, std::optional<Angle> rolling) {
    if (!guess) return;
    const auto miss = [&](Angle actual) { return degreesLabel(apart(*guess, actual), 1); };
    const std::optional<Angle> last = setup.cloth ? rolling : leaving;
    if (!text.empty()) text += " · ";
    if (!last) {
      text += tr("The guess misses the {ball}, which ends at rest", name);
    } else if (leaving && miss(*last) != miss(*leaving)) {
      text += tr("The guess misses the {ball} by {angle} once it rolls ({first} as it leaves)",
                 name, miss(*last), miss(*leaving));
    } else {
      text += tr("The guess misses the {ball} by {angle}", name, miss(*last));
    }
  };
  judge(tr(look.names.striker), look.guess.striker, first.striker, shot.onCloth.strikerAngle);
  judge(tr(look.names.target), look.guess.target, first.target, shot.onCloth.targetAngle);
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace locus
