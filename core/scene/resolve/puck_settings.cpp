#include "core/scene/resolve/puck_settings.hpp"

#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

Pucks makePucks(const Settings& settings) {
  Pucks pucks{*settings.mass, *settings.targetMass, std::nullopt};
  if (settings.radius.given || settings.targetRadius.given) {
    // One radius stands for both: the sweep's default of 30 means nothing in a file's units.
    pucks.reach = *(settings.radius.given ? settings.radius : settings.targetRadius) +
                  *(settings.targetRadius.given ? settings.targetRadius : settings.radius);
    if (settings.radius.given && settings.targetRadius.given)
      pucks.strikerShareOfReach = *settings.radius / *pucks.reach;
  }
  pucks.inertia = settings.inertia.value.value_or(discInertia);
  if (const std::string text = settings.masses.value.value_or(""); !text.empty()) {
    if (settings.mass.given || settings.targetMass.given)
      fail("{} and {} both give a mass; give one of them", settings.masses.place,
           (settings.mass.given ? settings.mass : settings.targetMass).place);
    const std::size_t comma = text.find(',');
    if (std::ranges::count(text, ',') != 1)
      fail("{}: {} is not allowed; expected two masses, as in 28.7,28.2", settings.masses.place,
           inQuotes(text));
    pucks.strikerMass =
        numberIn(positive, trimmed(std::string_view(text).substr(0, comma)), settings.masses.place);
    pucks.targetMass = numberIn(positive, trimmed(std::string_view(text).substr(comma + 1)),
                                settings.masses.place);
    pucks.massesInFileOrder = true;
  }
  return pucks;
}

Setup modelIn(const Scene& scene) {
  if (!scene.isSweep())
    fail("{} is a many-ball scene; a model is a sweep's scene, such as 'locus fit' writes",
         inQuotes(scene.name));
  Warnings ignored;
  return makeSweep(scene.settings, Purpose::Table, ignored).setup;
}

Scene sceneOf(const EquivalentShot& shot, bool paused) {
  Scene scene;
  // Four digits are more than a recording holds, and keep the file readable.
  const auto set = [&](Setting<double> Settings::* field, double value) {
    (scene.settings.*field).set(parseNumber(rough(value, 4)).value_or(value));
  };
  const Setup& setup = shot.setup;
  scene.settings.contact.set(Rigid{});
  set(&Settings::restitution, setup.material.restitution());
  set(&Settings::friction, setup.material.friction().coefficient);
  set(&Settings::tangentialRestitution, setup.material.friction().tangentialRestitution);
  set(&Settings::inertia, setup.inertia);
  set(&Settings::speed, setup.speed);
  set(&Settings::mass, setup.striker.mass);
  set(&Settings::targetMass, setup.target.mass);
  set(&Settings::radius, setup.striker.radius);
  set(&Settings::targetRadius, setup.target.radius);
  if (!paused) return scene;
  set(&Settings::offset, shot.offset);
  set(&Settings::spin, setup.striker.spin);
  set(&Settings::targetSpin, setup.target.spin);
  return scene;
}

}  // namespace locus
