#include "core/picture/picture_settings.hpp"

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

Figures figuresOf(std::initializer_list<Subject> subjects) {
  Figures found(figures::all.begin(), figures::all.end());
  std::erase_if(found, [&](const Figure* figure) {
    return std::ranges::none_of(subjects, [&](Subject one) { return figure->isOf(one); });
  });
  return found;
}

std::vector<std::string_view> namesOf(const Figures& some) {
  return transformed(some, &Figure::name);
}

const Figure& figureIn(const Settings& settings) {
  const auto* found = std::ranges::find(figures::all, lowerCase(*settings.figure), &Figure::name);
  if (found != figures::all.end()) return **found;
  failAt(settings.figure.place, "{} is not known; expected {}", inQuotes(*settings.figure),
         alternatives(namesOf({figures::all.begin(), figures::all.end()})));
}

void checkPicture(const Settings& settings, Subject subject) {
  constexpr std::array refusals{
      translatable("{figure} is not a figure of a sweep; expected {allowed}"),
      translatable("{figure} is not a figure of a many-ball scene; expected {allowed}"),
      translatable("{figure} is not a figure of recordings; expected {allowed}")};
  if (!figureIn(settings).isOf(subject))
    failAt(settings.figure.place, refusals.at(static_cast<std::size_t>(subject)), *settings.figure,
           alternatives(namesOf(figuresOf({subject}))));
  if (subject != Subject::Run) return;
  for (const Field& field : std::array<Field, 4>{&Settings::compare, &Settings::names,
                                                 &Settings::guessStriker, &Settings::guessTarget}) {
    if (field == Field(&Settings::compare) && settings.striker.given && settings.target.given)
      continue;
    if (!givenText(settings, specOf(field)).value_or("").empty())
      fail(
          "{} is for a shot of two balls; in a many-ball scene leave it out, and give each "
          "[[ball]] its own name",
          specOf(field).flag());
  }
  if (*settings.frame != Frame::Lab) {
    failAt(settings.frame.place,
           "a many-ball scene is shown in the lab frame; --show-centre marks its centre of mass");
  }
}

Appearance makeAppearance(const Settings& settings) {
  constexpr double largestNucleus = 1e-13;  // Metres.
  Units units = readUnits(settings.units.text(), settings.units.place);
  units.nuclear = greater(settings.radius.value.value_or(1),
                          settings.targetRadius.value.value_or(1)) < largestNucleus;
  const auto angle = [](const Setting<double>& degrees) {
    return degrees.given ? std::optional(Angle::fromDegrees(*degrees)) : std::nullopt;
  };
  return {.figure = &figureIn(settings),
          .size = *settings.size,
          .theme = *settings.theme,
          .title = settings.title.text(),
          .frame = *settings.frame,
          .showCentre = *settings.showCentre,
          .camera = {*settings.zoom, {*settings.panX, *settings.panY}},
          .note = hidesAnswer(settings) ? "" : settings.note.text(),
          .question = settings.question.text(),
          .units = units,
          .names = readNames(settings.names.text(), settings.names.place),
          .hidden = readParts(settings.hide.text(), settings.hide.place),
          .grid = *settings.grid,
          .guess = {angle(settings.guessStriker), angle(settings.guessTarget)},
          .textSize = *settings.textSize};
}

}  // namespace locus
