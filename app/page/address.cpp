#include "app/page/address.hpp"

#include <fmt/ranges.h>

#include "app/viewer/viewer.hpp"
#include "core/base/suggestion.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr std::string_view theSweep = "sweep";

std::string withoutSettings(Scene scene) {
  scene.settings = defaultSettings();
  return writeScene(scene);
}

Scene builtIn(std::string_view name) {
  if (name == theSweep) return {};
  return readScene(builtInScene(name).text, std::string(name));
}

bool isOfScene(std::string_view key) {
  return key == "scene" || key == "toml" || key == "changed" || key == "name" || key == "original";
}

Address differences(const Settings& settings, const Settings& from, Address address) {
  for (const SettingSpec& spec : settingTable()) {
    const std::optional<std::string> text = givenText(settings, spec);
    if (text != givenText(from, spec)) address.emplace_back(spec.key(), text.value_or(""));
  }
  return address;
}

bool setsAtMostTheLanguage(const Address& address) {
  return std::ranges::all_of(address, [](const auto& entry) { return entry.first == "language"; });
}

bool isBare(const Scene& exported) {
  return exported.isSweep() &&
         setsAtMostTheLanguage(differences(exported.settings, defaultSettings(), {}));
}

/// Whether the page opens on the Aim screen.
bool opensOnAim(const Address& address, const Scene& exported) {
  return setsAtMostTheLanguage(address) && isBare(exported);
}

/// A teacher's choice of controls holds for the address too. The view can always be moved.
bool mayChange(const Settings& exported, const SettingSpec& spec) {
  if (exported.screen.value == ScreenName::Measure &&
      !spec.is(&Settings::hide, &Settings::controls, &Settings::screen))
    return true;
  if (spec.is(&Settings::hide))
    return allows(exported, ControlGroup::Answer) || allows(exported, spec.field);
  if (spec.is(&Settings::compare) && allows(exported, ControlGroup::Pin)) return true;
  if (varies(exported) &&
      (spec.is(&Settings::from, &Settings::to, variedSpec(*exported.vary, "").field)))
    return true;
  // These follow from playing, or from a change to another control.
  using S = Settings;
  return spec.is(&S::language, &S::zoom, &S::panX, &S::panY, &S::time, &S::textSize, &S::theme,
                 &S::stiffness, &S::offset) ||
         allows(exported, spec.field) ||
         (affectsShot(spec) && allows(exported, &Settings::contact));
}

/// Applies those of the address's settings that a page with the `offered` controls allows.
void applySettings(const Address& address, const Settings& offered, Settings& settings) {
  Settings changes = defaultSettings();
  for (const auto& [key, text] : address) {
    if (isOfScene(key) || key == "slide") continue;
    const SettingSpec& spec = specNamed(key, "");
    if (!mayChange(offered, spec)) fail("this page does not offer {}", spec.key());
    if (text.empty()) {
      unset(settings, {spec.field});
    } else {
      assign(changes, spec, text, spec.flag());
    }
  }
  const Setting<double> offset = settings.offset;
  settings = overridden(settings, changes);
  if (!changes.offset.given) settings.offset = offset;  // A new range does not move a paused shot.
}

bool isSameScene(const Scene& one, const Scene& other) {
  return one.name == other.name && one.hasSameThings(other) &&
         differences(one.settings, other.settings, {}).empty();
}

/// One member for each ball, with the crowds placed.
std::vector<Member> singleBallsOf(const Scene& scene) {
  Warnings ignored;
  std::vector<Member> members;
  for (const Ball& ball : makeExperiment(scene, ignored).world.balls) members.push_back({ball});
  return members;
}

/// Editing one ball writes out its whole crowd, which would be too long for an address. So this
/// gives only the balls that differ from those of `base`, if most are the same.
std::optional<Address> changedBalls(const Scene& scene, const Scene& base) {
  const auto isCrowd = [](const Member& member) {
    return std::holds_alternative<Crowd>(member.content);
  };
  if (scene.name != base.name || std::ranges::none_of(base.members, isCrowd) ||
      std::ranges::any_of(scene.members, isCrowd))
    return std::nullopt;
  const std::vector<Member> placed = singleBallsOf(base);
  Scene changed = scene;
  changed.members.clear();
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < scene.members.size(); ++i) {
    // The last is always given, and so says how many there are.
    if (i + 1 < scene.members.size() && i < placed.size() && scene.members[i] == placed[i])
      continue;
    numbers.push_back(i);
    changed.members.push_back(scene.members[i]);
  }
  if (2 * numbers.size() > scene.members.size()) return std::nullopt;
  return Address{{"changed", fmt::format("{}", fmt::join(numbers, ","))},
                 {"toml", withoutSettings(changed)}};
}

Scene withChangedBalls(const Scene& base, Scene changed, const std::string& list) {
  std::vector<Member> members = singleBallsOf(base);
  const std::vector<double> numbers =
      numbersIn({list, "changed"}, changed.members.size(), tr("a number for each ball"));
  std::size_t number = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    number = wholeNumberIn({0, static_cast<double>(members.size())}, exact(numbers[i]), "changed");
    members.resize(std::max(members.size(), number + 1));
    members[number] = changed.members[i];
  }
  members.resize(number + 1);
  changed.members = std::move(members);
  return changed;
}

/// What an exported sweep says of its balls is not true of the reader's recordings.
Scene withoutPhysics(Scene scene) {
  unset(scene.settings, fieldsWhere([](const SettingSpec& spec) {
          return spec.effect == Effect::Simulation || isAnswer(spec) || spec.is(&Settings::figure);
        }));
  return {.settings = scene.settings};
}

}  // namespace

Scene asFirstShown(Scene exported) {
  if (isBare(exported)) exported.settings.screen.set(ScreenName::Aim);
  return exported;
}

Address addressOf(const Lab& lab, const Scene& exported) {
  const Scene& scene = lab.chosen();
  Settings shown = lab.shownSettings();
  // A student's name and notes must not travel with a link.
  if (lab.screen() == ScreenName::Measure)
    copySettings({&Settings::author, &Settings::note}, exported.settings, shown);
  if (lab.screen() == exported.settings.screen.value &&
      (lab.isSimple() || lab.screen() == ScreenName::Measure))
    return differences(shown, exported.settings, {});
  if (lab.screen() == ScreenName::Measure)
    return differences(shown, withoutPhysics(exported).settings, {});
  if (lab.isSimple())
    return differences(shown, defaultSettings(),
                       isBare(exported) ? Address{} : Address{{"scene", std::string(theSweep)}});
  if (scene.hasSameThings(exported) && scene.name == exported.name) {
    Address changes = differences(shown, exported.settings, {});
    if (opensOnAim(changes, exported)) changes.emplace_back("screen", "sweep");
    return changes;
  }
  if (const std::optional<Scene> builtIn = findBuiltInScene(scene.name);
      builtIn && scene.hasSameThings(*builtIn))
    return differences(shown, builtIn->settings, {{"scene", scene.name}});
  // The scene loses its name here, and with that the means to tell which words still hold.
  Scene nameless = scene;
  nameless.settings = shown;
  Address things{{"scene", std::string(theSweep)}};
  if (const std::optional<Address> changes = changedBalls(scene, exported)) {
    things = *changes;
  } else if (const auto more =
                 changedBalls(scene, findBuiltInScene(scene.name).value_or(Scene{}))) {
    things = {{"scene", scene.name}, more->front(), more->back()};
  } else if (!scene.isSweep()) {
    things = {{"toml", withoutSettings(scene)}};
  }
  return differences(withoutOutdatedWords(nameless), defaultSettings(), things);
}

Address originOf(const Lab& lab, const Scene& exported) {
  const Scene& original = lab.original();
  if (lab.subject() == Subject::Recordings || lab.isSimple() ||
      (isSameScene(original, exported) && lab.chosen().hasSameThings(original)))
    return {};
  return {{"name", original.name}, {"original", writeScene(original)}};
}

Destination destinationOf(const Address& address, const Scene& exported) {
  Scene scene = exported;
  std::optional<Scene> original;
  std::string name;
  bool isOwnFile = false;
  std::optional<std::string> changed;
  for (const auto& [key, text] : address) {
    if (isOfScene(key) && !allows(exported.settings, ControlGroup::Scene) &&
        !allows(exported.settings, ControlGroup::Edit))
      fail("this page does not offer other scenes");
    if (key == "scene") scene = builtIn(text);
    if (key == "changed") changed = text;
    if (key == "toml")
      scene = changed ? withChangedBalls(scene, readScene(text, "scene"), *changed)
                      : readScene(text, "scene");
    if (key == "name") name = text;
    if (key == "original") original = readScene(text, name);
    if (key == "screen" && lowerCase(text) == nameOf(ScreenName::Measure) &&
        scene.settings.screen.value != ScreenName::Measure)
      scene = withoutPhysics(scene);
    if (key == "unshared") fail("this scene was too large for an address; ask for its scene file");
    isOwnFile |= key == "toml";
  }
  if (!original && !isOwnFile) original = scene;
  applySettings(address, exported.settings, scene.settings);
  if (opensOnAim(address, exported)) scene.settings.screen.set(ScreenName::Aim);
  scene = forItsScreen(scene);
  if (original) copySettings({&Settings::screen}, scene.settings, original->settings);
  if (!original || original->isSweep() != scene.isSweep()) {
    original = scene;
    original->settings = applicable(scene.settings);
  }
  scene.name = original->name;
  return {*original, scene};
}

}  // namespace locus
