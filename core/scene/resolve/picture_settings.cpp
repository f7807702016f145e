#include "core/scene/resolve/picture_settings.hpp"

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

void checkWorldPicture(const Settings& settings) {
  if (*settings.figure != Figure::Shot && *settings.figure != Figure::Energy) {
    fail("{}: {} is not one of its figures; a many-ball scene has shot, for its loci, or energy",
         settings.figure.place, nameOf(*settings.figure));
  }
  for (const Field& field : std::array<Field, 4>{&Settings::compare, &Settings::names,
                                                 &Settings::guessStriker, &Settings::guessTarget}) {
    if (!givenText(settings, specOf(field)).value_or("").empty())
      fail(
          "{} is for a shot of two balls; in a many-ball scene leave it out, and give each "
          "[[ball]] its own name",
          specOf(field).flag());
  }
  if (*settings.frame != Frame::Lab) {
    fail("{}: a many-ball scene is shown in the lab frame; --show-centre marks its centre of mass",
         settings.frame.place);
  }
}

Settings forMeasuredPicture(Settings settings, std::size_t shots) {
  if (!settings.figure.given && shots > 1) settings.figure.set(Figure::Angles);
  if (*settings.figure != Figure::Shot && *settings.figure != Figure::Angles) {
    fail("{}: measured tracks are drawn as shot or angles, not {}", settings.figure.place,
         nameOf(*settings.figure));
  }
  return settings;
}

Appearance makeAppearance(const Settings& settings) {
  const auto text = [](const Setting<std::string>& setting) { return setting.value.value_or(""); };
  const auto angle = [](const Setting<double>& degrees) {
    return degrees.given ? std::optional(Angle::fromDegrees(*degrees)) : std::nullopt;
  };
  return {.figure = *settings.figure,
          .size = *settings.size,
          .theme = *settings.theme,
          .title = settings.title.value.value_or(""),
          .frame = *settings.frame,
          .showCentre = *settings.showCentre,
          .camera = {*settings.zoom, {*settings.panX, *settings.panY}},
          .note = hidesAnswer(settings) ? "" : text(settings.note),
          .question = text(settings.question),
          .units = readUnits(text(settings.units), settings.units.place),
          .names = readNames(text(settings.names), settings.names.place),
          .hidden = readParts(text(settings.hide), settings.hide.place),
          .grid = *settings.grid,
          .guess = {angle(settings.guessStriker), angle(settings.guessTarget)},
          .textSize = *settings.textSize};
}

}  // namespace locus
