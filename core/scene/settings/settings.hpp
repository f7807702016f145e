#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"
#include "core/scene/settings/appearance.hpp"
#include "core/tracks/measure/collision.hpp"
#include "core/tracks/read/track.hpp"

namespace locus {

template <class T>
struct Setting {
  std::optional<T> value;  ///< Nothing: not given, and the default follows from other settings.
  std::string place;       ///< For messages: "--speed", or "shot.toml:3:9: speed".
  bool given = false;
  bool automatic = false;  ///< Given as "auto", which only the stiffness can be. `value` then only
                           ///< holds its place.

  /// For a setting that has a fixed default, and so always a value.
  const T& operator*() const {
    if (!value) throw std::logic_error("no value for " + place);
    return *value;
  }

  /// Empty if there is none.
  [[nodiscard]] std::string text() const { return value.value_or(""); }
  void set(const T& chosen) {
    value = chosen;
    given = true;
    automatic = false;
  }
};

enum class TableKind : std::uint8_t { None, Pool, Snooker, Carom };

constexpr auto choiceNames(TableKind /*type*/) {
  return std::to_array<std::string_view>({"none", "pool", "snooker", "carom"});
}

/// What users can set by flag, in a scene file or in the window; see `settingTable`. Each value is
/// in its own range. How they fit together is checked when a sweep or a world is made from them.
struct Settings {
  Setting<double> offset, from, to, step;
  Setting<std::size_t> count;
  Setting<double> speed, mass, targetMass, radius, targetRadius, distance;
  Setting<double> duration, dotInterval;
  Setting<NormalLaw> contact;
  Setting<double> stiffness, restitution, friction, tangentialRestitution, inertia;
  Setting<double> spin, targetSpin, cloth, roll, rollingResistance, tableFriction;
  Setting<TableKind> table;
  Setting<double> cut, spinDecay, cushionRestitution, cushionFriction, cushionHeight;
  Setting<std::string> frictionCurve, striker, target;
  Setting<double> strength, lightSpeed;
  Setting<Integrator> integrator;
  Setting<double> dt, tolerance;
  Setting<std::size_t> threads;
  Setting<std::string> figure;  ///< The table of figures knows the names.
  Setting<ImageSize> size;
  Setting<ThemeName> theme;
  Setting<std::string> title, masses;
  Setting<Frame> frame;
  Setting<bool> showCentre;
  Setting<double> zoom, panX, panY, time, fps, pace;
  Setting<std::size_t> frames;
  Setting<double> targetSpeed, targetHeading, guessStriker, guessTarget, textSize;
  Setting<bool> allowUnstable, grid;
  /// Lists and names, which setting_lists.hpp reads.
  Setting<std::string> vary, compare, units, names, hide, controls;
  Setting<std::string> note, question, language, author;
  Setting<Paper> paper;
  Setting<ScreenName> screen;
  /// For recordings; recording_settings.hpp reads the lists.
  Setting<std::string> columns, pucks, hit, between, corners, rectangle, follow, moveMark;
  Setting<DecimalMark> decimal;
  Setting<TimeUnit> timeUnit;
  Setting<TableMotion> motion;
  Setting<double> massUncertainty;
};

/// Which commands and scenes a setting makes sense for.
enum class Topic : std::uint8_t {
  Offsets,
  Shot,
  Physics,
  Table,  ///< Only for a many-ball scene.
  Verdict,
  Machine,
  Picture,
  Animation,
  Measuring
};

struct Range {
  double least = 0;
  double most = 0;

  /// NaN is in no range.
  [[nodiscard]] constexpr bool holds(double value) const { return value >= least && value <= most; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range positive{limits::smallest, limits::largest};
inline constexpr Range anySign{-limits::largest, limits::largest};
inline constexpr Range zeroToOne{0, 1};
inline constexpr Range frictionRange{0, limits::friction};
inline constexpr Range inertiaRange{limits::leastInertia, 1};

template <class... Types>
using FieldOf = std::variant<Setting<Types> Settings::*...>;
using Field =
    FieldOf<double, std::size_t, bool, std::string, ImageSize, NormalLaw, Integrator, ThemeName,
            Frame, DecimalMark, TimeUnit, TableMotion, ScreenName, Paper, TableKind>;

/// The groups of controls in the window and the page, in the order in which they are shown.
enum class Panel : std::uint8_t {
  None,
  Question,
  Screens,
  Playback,
  Verdict,
  Recordings,
  Scene,
  Stroke,
  Balls,
  Video,
  Contact,
  Results,
  Report,
  Tools,
  Ball,
  Reading,
  Camera,
  Walls,
  Target,
  Spin,
  Offsets,
  Predict,
  Time,
  Picture,
  Present,
  Homework,
  Save
};

/// For a slider that runs this many times above and below the starting value.
struct Factor {
  double times = 0;
};

/// What a setting changes. `Labels` are the user's own words and marks in a figure. Undo leaves the
/// `View` alone.
enum class Effect : std::uint8_t { Simulation, Labels, View };

/// Whether a derived value holds for a whole sweep, or may differ between its shots.
enum class DerivedFor : std::uint8_t { Sweep, EachShot };

using Condition = bool (*)(const Settings&);
inline bool always(const Settings& /*settings*/) {
  return true;
}

struct SettingSpec {
  std::string_view name = {};  ///< As a flag. A scene file's key has underscores for the hyphens.
  Field field = {};
  Topic topic = {};
  std::string_view label = {};  ///< Of its control.
  std::string_view help = {};
  Range range = {};  ///< For numbers. For text, `most` is its length if that is not a title's.
  /// The fixed default, as it would be typed; empty if there is none.
  std::string_view defaultText = {};
  Panel panel = Panel::None;
  std::variant<std::monostate, Factor, Range> slider = {};
  Dimension dimension = Dimension::None;
  /// For text that has a form: refuses any other.
  void (*check)(std::string_view text, const std::string& place) = nullptr;
  Effect effect = Effect::Simulation;
  bool repeats = false;  ///< Whether its flag may be given again. Semicolons then part the values.
  std::string_view ballKey;  ///< The key of a [[ball]] that takes its place in a many-ball scene.
  Condition appliesIf = always;   ///< Whether it has a meaning beside the other settings.
  Condition recordedIf = always;  ///< Whether saved output states it, even if it was not given.
  /// For a value that follows from other settings: sets it to what the sweep used.
  void (*derive)(Settings&, const Sweep&) = nullptr;
  DerivedFor derivedFor = DerivedFor::Sweep;

  /// Whether it is one of these.
  [[nodiscard]] bool is(auto... fields) const { return ((field == Field(fields)) || ...); }
  [[nodiscard]] std::string flag() const;
  [[nodiscard]] std::string key() const;
  /// Whether TOML and JSON hold its value as a string.
  [[nodiscard]] bool isText() const;
};

/// The one table that feeds the flags, the scene files, the controls and the saved output.
std::span<const SettingSpec> settingTable();

const SettingSpec& specOf(const Field& field);

/// By its flag or its scene key. Refuses any other name, and suggests the nearest.
const SettingSpec& specNamed(std::string_view name, const std::string& place);

const Settings& defaultSettings();

/// Whether the sweep runs along something other than the offset.
bool varies(const Settings& settings);
/// Takes back settings, so that they have their defaults.
void unset(Settings& settings, const std::vector<Field>& fields);
void copySettings(const std::vector<Field>& fields, const Settings& from, Settings& to);

/// Those whose rows pass a test, in the table's order.
std::vector<Field> fieldsWhere(const std::function<bool(const SettingSpec&)>& test);

bool isGiven(const Settings& settings, const Field& field);

/// Without the settings that have no meaning beside the others, such as the cloth of sticky balls.
Settings applicable(const Settings& settings);

/// `base` with everything that `over` gives. A way of choosing offsets in `over` also displaces the
/// ways in `base` that it would contradict.
Settings overridden(Settings base, const Settings& over);

}  // namespace locus
