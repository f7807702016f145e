#include "core/picture/figures/guesses.hpp"

#include <fmt/format.h>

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
                       guess ? "guess " + degreesLabel(*guess, 0) : "drag to guess",
                       view.toPixel(to) + onward * handle, onward);
  }
}

std::optional<std::string> missOfGuesses(const Shot& shot, const Appearance& look) {
  std::string text;
  const auto judge = [&](const std::string& name, std::optional<Angle> guess,
                         std::optional<Angle> actual) {
    if (!guess) return;
    text += text.empty() ? "The guess misses " : ", and ";
    text += actual ? fmt::format("the {} by {}", name, degreesLabel(apart(*guess, *actual), 1))
                   : fmt::format("the {}, which ends at rest", name);
  };
  judge(look.names.striker, look.guess.striker, shot.strikerAngle());
  judge(look.names.target, look.guess.target, shot.targetAngle());
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace locus
