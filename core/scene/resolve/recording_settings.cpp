#include "core/scene/resolve/recording_settings.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tracks/fit/prediction.hpp"

namespace locus {
namespace {

std::optional<std::string> textOf(const Setting<std::string>& setting) {
  return setting.text().empty() ? std::nullopt : setting.value;
}

std::optional<Vec2> rectangleSizeOf(const Settings& settings) {
  if (!textOf(settings.rectangle)) return std::nullopt;
  const std::string name = lowerCase(trimmed(*settings.rectangle));
  if (name == "letter" || name == "a4") return name == "a4" ? a4Sheet : letterSheet;
  const std::vector<double> size =
      numbersIn(settings.rectangle, 2, tr("a4, letter, or a width and a height in metres"));
  return Vec2{numberIn(positive, exact(size[0]), settings.rectangle.place),
              numberIn(positive, exact(size[1]), settings.rectangle.place)};
}

bool wantsNoCorners(const Settings& settings) {
  return lowerCase(trimmed(textOf(settings.corners).value_or(""))) == "none";
}

std::optional<SeenRectangle> rectangleOf(const Settings& settings) {
  if (!textOf(settings.corners) || wantsNoCorners(settings)) return std::nullopt;
  const std::optional<Vec2> size = rectangleSizeOf(settings);
  if (!size)
    fail("{setting} needs the size of that rectangle: give --rectangle a4, letter or W,H",
         settings.corners.place);
  const std::vector<double> at = numbersIn(settings.corners, 8, tr("x and y of four corners"));
  const SeenRectangle seen{{{{at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}, {at[6], at[7]}}},
                           *size};
  if (!isConvex(seen.corners))
    failAt(
        settings.corners.place,
        "these four do not go round a rectangle; give them in order, clockwise from the top left");
  return seen;
}

void readMasses(const Setting<std::string>& masses, Pucks& pucks) {
  const std::vector<std::string_view> items = itemsOf(*masses);
  for (const std::string_view item : items) {
    const std::size_t equals = item.rfind('=');
    const double mass = numberIn(positive, trimmed(item.substr(equals + 1)), masses.place);
    if (equals == std::string_view::npos) {
      pucks.massesInOrder.push_back(mass);
    } else {
      pucks.massesByName[lowerCase(trimmed(item.substr(0, equals)))] = mass;
    }
  }
  if (!pucks.massesInOrder.empty() && (items.size() < 2 || !pucks.massesByName.empty()))
    failAt(masses.place,
           "{value} is not allowed; expected a mass for each ball, as in 28.7,28.2 or "
           "red=28.7,blue=28.2",
           inQuotes(*masses));
}

/// The numbers of each time that a flag was given.
std::vector<std::vector<double>> repeatedNumbers(const Setting<std::string>& list,
                                                 std::size_t count, std::string_view expected) {
  return transformed(itemsOf(list.text(), ';'), [&](std::string_view item) {
    return numbersIn({std::string(item), list.place}, count, expected);
  });
}

}  // namespace

bool isAnswer(const SettingSpec& spec) {
  using S = Settings;
  return contains(readingSettings(), spec.field) ||
         spec.is(&S::mass, &S::targetMass, &S::masses, &S::massUncertainty, &S::units, &S::hit);
}

void copyAnswers(const Settings& from, Settings& to) {
  copySettings(fieldsWhere(isAnswer), from, to);
}

Settings withAnswers(Settings answers, const Settings& over) {
  // There are two ways to give the masses, and the newer displaces the older.
  if (over.mass.given || over.targetMass.given) unset(answers, {&Settings::masses});
  if (over.masses.given) unset(answers, {&Settings::mass, &Settings::targetMass});
  copyAnswers(overridden(answers, over), answers);
  return answers;
}

void checkAnswers(const Settings& answers) {
  makeReading(answers);
  makeHitChoice(answers);
}

HitChoice makeHitChoice(const Settings& settings) {
  const std::string text = lowerCase(trimmed(settings.hit.text()));
  if (text.empty() || text == "all") return {std::nullopt, !text.empty()};
  return {wholeNumberIn({1, limits::meetings}, text,
                        tr("{setting} (a number, or all)", settings.hit.place))};
}

std::vector<Field> measuringSettings() {
  using S = Settings;
  std::vector<Field> all =
      fieldsWhere([](const SettingSpec& spec) { return spec.topic == Topic::Measuring; });
  append(all, {&S::fps,   &S::inertia, &S::mass,     &S::targetMass, &S::radius, &S::targetRadius,
               &S::units, &S::figure,  &S::size,     &S::theme,      &S::title,  &S::question,
               &S::note,  &S::hide,    &S::language, &S::textSize,   &S::zoom,   &S::panX,
               &S::panY,  &S::time,    &S::threads});
  append(all, modelSettings);
  return all;
}

std::vector<double> numbersIn(const Setting<std::string>& list, std::size_t count,
                              std::string_view expected) {
  std::vector<double> numbers = transformed(
      itemsOf(*list), [](std::string_view item) { return parseNumber(item).value_or(infinity); });
  if (numbers.size() != count ||
      !std::ranges::all_of(numbers, [](double one) { return anySign.holds(one); }))
    failAt(list.place, "{} is not allowed; expected {}, parted by commas", inQuotes(*list),
           expected);
  return numbers;
}

Reading makeReading(const Settings& settings) {
  Reading reading{
      .hints = {settings.fps.given ? settings.fps.value : std::nullopt, textOf(settings.columns),
                settings.decimal.value, textOf(settings.pucks), settings.timeUnit.value},
      .motion = {settings.motion.value, settings.inertia.value.value_or(sphereInertia)},
      .rectangle = rectangleOf(settings),
      .usesSheet = !wantsNoCorners(settings),
      .sheetSize = rectangleSizeOf(settings),
      .reach = makePucks(settings).reach};
  reading.followsBalls = lowerCase(trimmed(settings.follow.text())) != "none";
  for (const std::vector<double>& at :
       repeatedNumbers(reading.followsBalls ? settings.follow : Setting<std::string>{}, 3,
                       tr("none, or a time in seconds, and a pixel's x and y")))
    reading.follow.push_back({at[0], {at[1], at[2]}});
  for (const std::vector<double>& at : repeatedNumbers(
           settings.moveMark, 4, tr("a ball's number, a time in seconds, and a pixel's x and y")))
    reading.movedMarks.push_back(
        {wholeNumberIn({1, limits::markers}, exact(at[0]), settings.moveMark.place),
         {at[1], {at[2], at[3]}}});
  if (!textOf(settings.between)) return reading;
  const std::vector<double> times = numbersIn(settings.between, 2, tr("two times in seconds"));
  if (times[0] >= times[1])
    failAt(settings.between.place, "{value} is not allowed; the first time must be the earlier",
           inQuotes(*settings.between));
  reading.between = {times[0], times[1]};
  return reading;
}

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

  pucks.massError = *settings.massUncertainty;
  pucks.units = readUnits(settings.units.text(), settings.units.place);
  pucks.hasMasses = settings.mass.given || settings.targetMass.given;
  if (!textOf(settings.masses)) return pucks;
  if (pucks.hasMasses)
    fail("{} and {} both give a mass; give one of them", settings.masses.place,
         (settings.mass.given ? settings.mass : settings.targetMass).place);
  readMasses(settings.masses, pucks);
  pucks.hasMasses = true;
  return pucks;
}

std::optional<Setup> makeModel(const Settings& settings, std::optional<Scene> scene) {
  if (!scene && std::ranges::none_of(modelSettings,
                                     [&](const Field& field) { return isGiven(settings, field); }))
    return std::nullopt;
  if (!scene) {
    scene.emplace().settings.contact.set(Rigid{});
    copySettings({&Settings::inertia}, settings, scene->settings);
  }
  if (!scene->isSweep())
    fail("{} is a many-ball scene; a model is a sweep's scene, such as 'locus fit' writes",
         inQuotes(scene->name));
  for (const Field& field : modelSettings) {
    if (isGiven(settings, field)) copySettings({field}, settings, scene->settings);
  }
  Warnings ignored;
  return makeSweep(scene->settings, Purpose::Table, ignored).setup;
}

Scene sceneOf(const Measurement& shot, const Setup& model) {
  Scene scene;
  // Four digits are more than a recording holds, and keep the file readable.
  const auto set = [&](Setting<double> Settings::* field, double value) {
    (scene.settings.*field).set(rounded(value, 4));
  };
  const Setup setup = equivalentSetup(shot, model);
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
  return scene;
}

std::string measureCommandLine(std::span<const std::string> paths, const Settings& settings) {
  std::string line = "locus measure";
  for (const std::string& path : paths) line += " " + shellWord(printable(path));
  Settings own = defaultSettings();
  copySettings(measuringSettings(), settings, own);
  return line + asFlags(own);
}

}  // namespace locus
