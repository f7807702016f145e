#include "core/scene/resolve/picture_settings.hpp"

#include "core/base/choice.hpp"
#include "core/base/error.hpp"

namespace locus {

void checkWorldPicture(const Settings& settings) {
  if (*settings.figure != Figure::Shot && *settings.figure != Figure::Energy) {
    fail("{}: {} is not one of its figures; a many-ball scene has shot, for its loci, or energy",
         settings.figure.place, nameOf(*settings.figure));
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
  return {.figure = *settings.figure,
          .size = *settings.size,
          .theme = *settings.theme,
          .title = settings.title.value.value_or(""),
          .frame = *settings.frame,
          .showCentre = *settings.showCentre,
          .camera = {*settings.zoom, {*settings.panX, *settings.panY}}};
}

}  // namespace locus
