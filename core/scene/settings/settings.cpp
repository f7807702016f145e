#include "core/scene/settings/settings.hpp"

#include <algorithm>
#include <array>

#include "core/base/limits.hpp"
#include "core/base/suggestion.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

using S = Settings;
using enum Topic;

constexpr Range none{};
constexpr Range sentence{0, limits::sentenceLetters};

template <auto read>
void checkedBy(std::string_view text, const std::string& place) {
  static_cast<void>(read(text, place));
}

void checkVaried(std::string_view text, const std::string& place) {
  static_cast<void>(variedSpec(text, place));
}

// clang-format off
constexpr auto table = std::to_array<SettingSpec>({
  {"offset", &S::offset, Offsets, anySign, "", "one shot, with the striker starting at this y",
   {"Offset"}},
    {"vary", &S::vary, Offsets, none, "offset", "the number that the sweep runs along, such as mass; any other is swept at a fixed --offset", {"Vary", Panel::Offsets}, {}, checkVaried},
  {"from", &S::from, Offsets, anySign, "", "first offset, or first value of --vary (default: -5/6 of the reach, which is the sum of the radii)",
   {"From", Panel::Offsets}},
  {"to", &S::to, Offsets, anySign, "", "last offset or value (default: 5/6 of the reach)",
   {"To", Panel::Offsets}},
  {"step", &S::step, Offsets, positive, "", "gap between offsets or values, in place of --count",
   {"Step", Panel::Offsets}},
  {"count", &S::count, Offsets, {1, limits::shots}, "201", "number of shots",
   {"Shots", Panel::Offsets}},
  {"speed", &S::speed, Shot, positive, "5", "the striker's speed",
   {"Speed", Panel::Balls, 10}, Dimension::Speed},
  {"mass", &S::mass, Shot, positive, "1", "the striker's mass",
   {"Mass", Panel::Balls, 10}, Dimension::Mass},
  {"target-mass", &S::targetMass, Shot, positive, "1", "the target's mass",
   {"Target mass", Panel::Balls, 10}, Dimension::Mass},
  {"radius", &S::radius, Shot, positive, "30", "the striker's radius; measure assumes none",
   {"Radius", Panel::Balls, 4}, Dimension::Length},
  {"target-radius", &S::targetRadius, Shot, positive, "30", "the target's radius; measure assumes none",
   {"Target radius", Panel::Balls, 4}, Dimension::Length},
    {"target-speed", &S::targetSpeed, Shot, {0, limits::largest}, "0", "the target's speed before the hit", {"Target speed", Panel::Target}, Dimension::Speed},
    {"target-heading", &S::targetHeading, Shot, {-360, 360}, "0", "the direction in which the target moves, in degrees anticlockwise from +x", {"Heading", Panel::Target, 0, {-180, 180}}},
  {"distance", &S::distance, Shot, positive, "", "between the centres at time 0, along the striker's path as the target sees it (default: 10/3 of the reach)",
   {"Distance", Panel::Offsets, 3}, Dimension::Length},
  {"contact", &S::contact, Physics, none, "spring", "contact law",
   {"Contact law", Panel::Contact}},
  {"stiffness", &S::stiffness, Physics, positive, "1", "stiffness of a soft contact, or auto for a head-on overlap of 1% of the reach",
   {"Stiffness", Panel::Contact, 1000}},
  {"restitution", &S::restitution, Physics, {0, 1}, "1", "parting speed over closing speed in a head-on hit",
   {"Restitution", Panel::Contact, 0, {0, 1}}},
  {"friction", &S::friction, Physics, frictionRange, "0", "Coulomb's coefficient, between balls and at walls",
   {"Friction", Panel::Contact, 0, {0, 1}}},
  {"tangential-restitution", &S::tangentialRestitution, Physics, zeroToOne, "0",
   "for rigid balls with friction: 0 ends the slip of their surfaces, and 1 reverses it",
   {"Tangential restitution", Panel::Spin, 0, {0, 1}}},
  {"inertia", &S::inertia, Physics, inertiaRange, "",
   "moment of inertia over mass x radius^2 (default: 0.5, a disc; on cloth 0.4, a sphere)",
   {"Inertia", Panel::Spin, 0, {0.1, 1}}},
  {"spin", &S::spin, Shot, anySign, "0", "the striker's spin, in radians per unit time anticlockwise",
   {"Spin", Panel::Spin}, Dimension::Spin},
  {"target-spin", &S::targetSpin, Shot, anySign, "0", "the target's spin", {"Target spin", Panel::Spin}, Dimension::Spin},
  {"cloth", &S::cloth, Shot, {limits::smallest, limits::friction}, "",
   "sliding friction on a table, for rigid balls in metres and seconds (default: no table)",
   {"Cloth", Panel::Spin, 0, {0, 0.5}}},
  {"roll", &S::roll, Shot, {-limits::roll, limits::roll}, "",
   "on cloth, the striker's forward spin at the hit: 1 rolls, 0 slides, -1 is backspin (default: 1)",
   {"Roll", Panel::Spin, 0, {-1, 1}}},
  {"rolling-resistance", &S::rollingResistance, Shot, zeroToOne, "0",
   "on cloth, the fraction of gravity by which a rolling ball slows", {"Rolling resistance", Panel::Spin, 0, {0, 0.1}}},
  {"integrator", &S::integrator, Physics, none, "", "time stepping (default: precise for shots, verlet for many balls)",
   {"Integrator", Panel::Time}},
  {"dt", &S::dt, Physics, positive, "", "time step (default: chosen from the contact time)",
   {"Time step", Panel::Time, 30}, Dimension::Time},
    {"allow-unstable", &S::allowUnstable, Physics, none, "false", "run a step that is too long or a spring that is too soft, to show what goes wrong", {"Allow unstable runs", Panel::Time}},
  {"duration", &S::duration, Physics, positive, "", "time that is drawn or run (default: the time to cover five distances; 10 for many balls)",
   {"Duration", Panel::Time, 10}},
  {"dot-interval", &S::dotInterval, Physics, positive, "", "time between dots (default: a fiftieth of the duration)",
   {"Dot interval", Panel::Time, 10}},
  {"masses", &S::masses, Measuring, none, "",
   "A,B: the pucks' masses in the order of the file, whichever of them strikes",
   {"Masses in order", Panel::Balls}},
  {"tolerance", &S::tolerance, Verdict, {limits::smallest, 90}, "1e-6", "largest error that passes, in degrees",
   {"Tolerance"}},
  {"threads", &S::threads, Machine, {1, limits::threads}, "", "threads to use; never changes a result (default: OMP_NUM_THREADS, or all cores)",
   {"Threads"}},
  {"figure", &S::figure, Picture, none, "shot", "what to draw",
   {"Figure", Panel::Scene}},
  {"size", &S::size, Picture, none, "1280x720", "width and height in pixels",
   {"Saved size", Panel::Picture}},
  {"theme", &S::theme, Picture, none, "dark", "colours",
   {"Theme", Panel::Picture}},
  {"title", &S::title, Picture, none, "", "plain text above the figure",
   {"Title", Panel::Picture}},
    {"note", &S::note, Picture, sentence, "", "a sentence on what to look for, shown under the title unless the answer is hidden", {"Note", Panel::Picture}},
    {"question", &S::question, Picture, sentence, "", "a question for students, shown above the figure", {"Question", Panel::Present}},
    {"controls", &S::controls, Picture, sentence, "", "A,B,...: the only controls that the page or the window offers, such as mass,offset,answer", {"Controls"}, {}, checkedBy<readControlList>},
    {"units", &S::units, Picture, none, "", "LENGTH,MASS,TIME: labels such as m,kg,s, which change no number", {"Units", Panel::Picture}, {}, checkedBy<readUnits>},
    {"names", &S::names, Picture, none, "", "A,B: what figures call the striker and the target", {"Names", Panel::Picture}, {}, checkedBy<readNames>},
    {"grid", &S::grid, Picture, none, "false", "draw a grid behind the loci", {"Grid", Panel::Picture}},
    {"hide", &S::hide, Picture, none, "", "A,B,...: parts to leave out, from answer (all that follows the hit), angles, arrows, caption, dots, line-of-centres, names, scale and theory", {"Hide", Panel::Picture}, {}, checkedBy<readParts>},
    {"guess-striker", &S::guessStriker, Picture, {-180, 180}, "", "a guess at the striker's direction after the hit, in degrees", {"Striker guess", Panel::Predict, 0, {-180, 180}}},
    {"guess-target", &S::guessTarget, Picture, {-180, 180}, "", "a guess at the target's direction", {"Target guess", Panel::Predict, 0, {-180, 180}}},
    {"compare", &S::compare, Picture, {0, 4 * limits::sentenceLetters}, "", "KEY=VALUE: also draw, more faintly, the case with this setting changed; commas join changes, and a semicolon or a repeated flag starts another case", {"Compare", Panel::Predict}, {}, checkedBy<readChanges>},
    {"text-size", &S::textSize, Picture, {1, 2}, "1", "magnification of text and lines, for a lecture hall", {"Text size", Panel::Present, 0, {1, 2}}},
  {"frame", &S::frame, Picture, none, "lab", "frame of reference of the loci",
   {"Frame", Panel::Picture}},
  {"show-centre", &S::showCentre, Picture, none, "false", "mark the centre of mass",
   {"Mark the centre of mass", Panel::Picture}},
  {"zoom", &S::zoom, Picture, {0.01, 1000}, "1", "magnification of the loci",
   {"Zoom", Panel::Picture, 10}},
  {"pan-x", &S::panX, Picture, anySign, "0", "move the view's centre along x",
   {"Pan x", Panel::Picture}},
  {"pan-y", &S::panY, Picture, anySign, "0", "move the view's centre along y",
   {"Pan y", Panel::Picture}},
  {"time", &S::time, Picture, {0, limits::largest}, "", "show the balls as they are at this time",
   {"Time"}},
  {"fps", &S::fps, Animation, {0.01, 1e9}, "25", "frames, or shots of the sweep, a second; for a track file, its own rate",
   {"Frame rate", Panel::Time, 0, {1, 100}}},
  {"pace", &S::pace, Animation, positive, "1", "time that passes each second when a many-ball scene is played",
   {"Pace", Panel::Time, 20}},
  {"frames", &S::frames, Animation, {2, limits::frames}, "201", "frames in an animation in time",
   {"Frames", Panel::Time}},
});
// clang-format on

}  // namespace

std::string SettingSpec::flag() const {
  return "--" + std::string(name);
}

std::string SettingSpec::key() const {
  std::string text(name);
  std::ranges::replace(text, '-', '_');
  return text;
}

bool SettingSpec::isText() const {
  return std::visit([]<class T>(Setting<T> Settings::*) { return !std::is_arithmetic_v<T>; },
                    field);
}

std::span<const SettingSpec> settingTable() {
  return table;
}

const SettingSpec& specOf(const Field& field) {
  return *std::ranges::find(table, field, &SettingSpec::field);
}

const SettingSpec& specNamed(std::string_view name, const std::string& place) {
  std::string flag = lowerCase(name);
  std::ranges::replace(flag, '_', '-');
  std::vector<std::string_view> names;
  for (const SettingSpec& spec : table) {
    if (spec.name == flag) return spec;
    names.push_back(spec.name);
  }
  const std::optional<std::string_view> meant = suggestionFor(flag, names);
  fail("{}unknown key {}; {}", place.empty() ? "" : place + ": ", inQuotes(name),
       meant ? fmt::format("did you mean '{}'?", specNamed(*meant, place).key())
             : "expected a scene key, such as mass");
}

bool varies(const Settings& settings) {
  return variedSpec(*settings.vary, settings.vary.place).field != Field(&Settings::offset);
}

void unset(Settings& settings, const Field& field) {
  std::visit([&](auto member) { settings.*member = defaultSettings().*member; }, field);
}

const Settings& defaultSettings() {
  static const Settings defaults = [] {
    Settings settings;
    for (const SettingSpec& spec : table) {
      if (!spec.defaultText.empty()) assign(settings, spec, spec.defaultText, spec.flag());
      std::visit(
          [&](auto field) {
            (settings.*field).place = spec.flag();
            (settings.*field).given = false;
          },
          spec.field);
    }
    return settings;
  }();
  return defaults;
}

Settings overridden(Settings base, const Settings& over) {
  if (over.vary.given && &specNamed(*over.vary, "") != &specNamed(*base.vary, "")) {
    // The old range was for another number.
    for (const Field& field : std::array<Field, 3>{&S::from, &S::to, &S::step}) unset(base, field);
  }
  if (over.step.given) unset(base, &S::count);
  if (over.count.given) unset(base, &S::step);
  if ((over.from.given || over.to.given || over.step.given || over.count.given) &&
      !varies(over.vary.given ? over : base))
    unset(base, &S::offset);
  for (const SettingSpec& spec : table) {
    std::visit(
        [&](auto field) {
          if ((over.*field).given) base.*field = over.*field;
        },
        spec.field);
  }
  return base;
}

}  // namespace locus
