#include "core/scene/resolve/sweep_settings.hpp"

#include "core/base/language.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

Range usualOffsets(const Setup& setup) {
  const double range = greater(setup.reach(), setup.range());
  return {-5 * range / 6, 5 * range / 6};
}

/// The values to sweep if the user gives none: a range that shows the effect, about the present
/// value.
Range usualValues(const SettingSpec& spec, const Settings& settings) {
  const double reach = *settings.radius + *settings.targetRadius;
  constexpr double lowest = 0.05;  // For the fractions that cannot be 0.
  if (spec.is(&Settings::cloth) ||
      (spec.is(&Settings::restitution) && exponentOf(*settings.contact)))
    return {lowest, std::get<Range>(spec.slider).most};
  if (const auto* ends = std::get_if<Range>(&spec.slider)) return *ends;
  if (spec.is(&Settings::targetSpeed)) return {0, 0.8 * *settings.speed};
  if (spec.is(&Settings::lightSpeed)) return {1.05 * *settings.speed, 5.05 * *settings.speed};
  if (spec.is(&Settings::speed) && settings.lightSpeed.given)
    return {0.01 * *settings.lightSpeed, 0.99 * *settings.lightSpeed};
  if (spec.is(&Settings::strength)) {
    Warnings ignored;
    const double strength = makeSetup(settings, Purpose::Table, ignored).material.strength();
    return {lesser(strength / 5, strength * 4.2), greater(strength / 5, strength * 4.2)};
  }
  if (spec.is(&Settings::distance)) return {reach, 5 * reach};
  if (spec.is(&Settings::spin, &Settings::targetSpin)) {
    const double fastest = roundUp(2 * *settings.speed / reach);
    return {-fastest, fastest};
  }
  if (spec.is(&Settings::stiffness, &Settings::dt)) {
    Settings stiff = settings;
    unset(stiff, {&Settings::dt});
    Warnings ignored;
    stiff.stiffness.automatic = true;
    const Setup automatic = makeSetup(stiff, Purpose::Table, ignored);
    // From an overlap of about a fifth of the reach, to that of a few hundredths.
    const double softest = roundUp(
        automatic.material.stiffEnoughFor(automatic.relativeEnergy(), reach / 5).stiffness());
    if (spec.is(&Settings::stiffness)) return {softest, 21 * softest};
    stiff.stiffness = settings.stiffness;
    const double longest = roundDown(
        greater(makeSetup(stiff, Purpose::Table, ignored).contactTime() / 10, limits::smallest));
    return {longest / 20, longest};
  }
  const double value = *(settings.*std::get<Setting<double> Settings::*>(spec.field));
  return {value / 5, value * 4.2};  // With the usual count, one of the shots has the present value.
}

Variation variationOf(const Settings& settings, Purpose purpose) {
  const SettingSpec& spec = variedSpec(*settings.vary, settings.vary.place);
  if (spec.is(&Settings::cut))
    failAt(settings.vary.place,
           "this is for a scene with balls of its own, such as the built-in cue or break");
  const bool ofSoftContacts = spec.is(&Settings::stiffness, &Settings::dt);
  if (ofSoftContacts && !spec.appliesIf(settings))
    failAt(settings.vary.place,
           "{setting} has no meaning for {contact} balls; use --contact spring", spec.name,
           nameOf(*settings.contact));
  const double offset =
      settings.offset.value.value_or((*settings.radius + *settings.targetRadius) / 2);
  const auto setupAt = [settings, &spec, purpose, offset](double value) {
    Settings changed = settings;
    assign(changed, spec, exact(value), fmt::format("{} {}", settings.vary.place, spec.name));
    Warnings ignored;
    const Setup setup = makeSetup(changed, purpose, ignored);
    checkApart(changed, setup, offset);
    checkNotFalling(setup, offset);
    return setup;
  };
  std::string label(spec.name);
  std::ranges::replace(label, '-', ' ');
  const bool hasEnds = settings.from.given && settings.to.given;
  return {spec.key(),     label,
          spec.dimension, rangeOf(settings, hasEnds ? Range{} : usualValues(spec, settings)),
          offset,         setupAt};
}

const Setting<double>& ownValue(const Settings& settings, const Variation& variation) {
  return settings.*std::get<Setting<double> Settings::*>(specNamed(variation.key, "").field);
}

/// The setting's own value if the sweep covers it, and otherwise the middle one.
double valueInRange(const Settings& settings, const Variation& variation) {
  const Setting<double>& own = ownValue(settings, variation);
  const EvenRange& values = variation.values;
  const bool within = own.value && !own.automatic && *own >= values.from && *own <= values.to;
  return within ? *own : values[values.count / 2];
}

/// The sweep's own setup is that of one value in its range. Every limit on a value is
/// met at an end of the range, so checking those refuses a bad sweep before it starts.
Sweep variedSweep(const Settings& settings, Purpose purpose, Warnings& warnings) {
  const Variation variation = variationOf(settings, purpose);
  const SettingSpec& spec = variedSpec(*settings.vary, settings.vary.place);
  for (const double end : {variation.values.from, variation.values.to}) {
    static_cast<void>(variation.setupAt(end));
    Settings changed = settings;
    assign(changed, spec, exact(end), spec.flag());
    if (warnings.empty()) static_cast<void>(makeSetup(changed, purpose, warnings));
  }
  const Setup setup = variation.setupAt(valueInRange(settings, variation));
  const Range offsets = usualOffsets(setup);
  return {setup,
          {offsets.least, offsets.most, *defaultSettings().count},
          makeDotSpacing(settings, usualDuration(setup), limits::dotsPerLocus),
          variation};
}

Sweep sweepOfOffsets(const Settings& settings, Purpose purpose, Warnings& warnings) {
  const Setup setup = makeSetup(settings, purpose, warnings);
  if (!setup.canMeet())
    failAt(settings.targetSpeed.place,
           "at {value} the target moves exactly as the striker does, so they never meet; use "
           "another speed or --target-heading",
           *settings.targetSpeed);
  EvenRange offsets = rangeOf(settings, usualOffsets(setup));
  if (purpose == Purpose::Table && settings.offset.given)
    offsets = {*settings.offset, *settings.offset, 1};
  // By default the middle shot is head-on, which an attraction cannot be.
  if (setup.material.strength() < 0 && offsets.count > 1 && !settings.count.given &&
      !settings.step.given)
    --offsets.count;
  checkNotFalling(setup, offsets[offsets.nearest(0)]);
  if (settings.offset.given) checkNotFalling(setup, *settings.offset);
  checkApart(settings, setup, purpose == Purpose::Table ? offsets[offsets.nearest(0)] : 0);
  return {setup, offsets, makeDotSpacing(settings, usualDuration(setup), limits::dotsPerLocus)};
}

void checkWork(const Settings& settings, const Sweep& sweep) {
  const SweepAxis axis = sweep.axis();
  const double steps =
      greater(stepsPerContact(axis[0].first), stepsPerContact(axis[axis.values.count - 1].first));
  if (steps * static_cast<double>(axis.values.count) <= limits::stepsPerSweep) return;
  failAt(settings.count.place,
         "{} shots of {} steps each pass the limit of {} steps; use fewer shots or a longer --dt",
         axis.values.count, rough(steps), rough(limits::stepsPerSweep));
}

/// The case has the dots of `sweep`, so that the gaps between them can be compared.
Comparison comparisonOf(const Changes& changes, const Settings& settings, const Sweep& sweep,
                        Warnings& warnings) {
  Settings changed = settings;
  unset(changed, {&Settings::compare});
  Comparison other;
  other.label = labelOf(changes);
  for (const auto& [spec, text] : changes) {
    if (sweep.variation && spec->key() == sweep.variation->key) {
      unset(changed, {&Settings::vary, &Settings::from, &Settings::to, &Settings::step});
      other.offset = other.offset.value_or(sweep.variation->offset);
    }
    unset(changed, {spec->field});
    if (!text.empty()) assign(changed, *spec, text, settings.compare.place + " " + spec->key());
    if (spec->is(&Settings::cut)) {
      unset(changed, {&Settings::offset});
      changed = withCutAsOffset(changed);
    }
    if (spec->is(&Settings::offset, &Settings::cut)) other.offset = changed.offset.value;
  }
  // What the case makes meaningless is left out, unless the case itself gives it.
  const Settings asked = std::exchange(changed, applicable(changed));
  for (const auto& [spec, text] : changes) copySettings({spec->field}, asked, changed);
  if (varies(changed)) {
    changed.from.set(sweep.values().from);
    changed.to.set(sweep.values().to);
  }
  other.sweep = makeSweep(changed, Purpose::Picture, warnings);
  other.sweep.dots = sweep.dots;
  return other;
}

}  // namespace

EvenRange rangeOf(const Settings& settings, Range usual) {
  const double from = settings.from.value.value_or(usual.least);
  const double to = settings.to.value.value_or(usual.most);
  if (from > to) {
    fail("{first} {from} lies above {second} {to}; the values must rise", settings.from.place, from,
         settings.to.place, to);
  }
  if (!settings.step.given) {
    if (from == to && !settings.count.given) return {from, to, 1};
    return {from, *settings.count == 1 ? from : to, *settings.count};
  }
  if (settings.count.given) {
    fail("{} and {} both set the number of shots; give one of them", settings.step.place,
         settings.count.place);
  }
  // A step such as 0.1 is meant to land on the end, though in binary it falls just short.
  const double spans = (to - from) / *settings.step;
  const bool lands = abs(spans - std::round(spans)) <= 1e-12 * spans;
  const double steps = lands ? std::round(spans) : std::floor(spans);
  if (steps + 1 > limits::shots) {
    failAt(settings.step.place, "{value} gives {count} shots; at most {most} are allowed",
           *settings.step, rough(steps + 1), rough(limits::shots));
  }
  return {from, lands ? to : from + steps * *settings.step, static_cast<std::size_t>(steps) + 1};
}

std::string labelOf(const Changes& changes) {
  std::string label;
  for (const auto& [spec, text] : changes) {
    std::string name(spec->name);
    std::ranges::replace(name, '-', ' ');
    const std::string value = !text.empty()                ? text
                              : !spec->defaultText.empty() ? std::string(spec->defaultText)
                                                           : tr("as usual");
    const std::optional<double> number = parseNumber(value);
    addItem(label, ", ", name + " " + (number ? rough(*number, 4) : value));
  }
  return label;
}

Settings withCutAsOffset(Settings settings) {
  if (!settings.cut.given) return settings;
  if (settings.offset.given)
    fail("{} and {} both pick the shot; give one of them", settings.cut.place,
         settings.offset.place);
  settings.offset.set((*settings.radius + *settings.targetRadius) *
                      Angle::fromDegrees(*settings.cut).direction().y);
  unset(settings, {&Settings::cut});
  return settings;
}

double shownValue(const Settings& settings, const Variation& variation) {
  const Setting<double>& own = ownValue(settings, variation);
  return own.given && !own.automatic ? *own : valueInRange(settings, variation);
}

Sweep makeSweep(const Settings& settings, Purpose purpose, Warnings& warnings) {
  for (const SettingSpec& spec : settingTable()) {
    if (spec.topic == Topic::Table &&
        givenText(settings, spec).value_or(std::string(spec.defaultText)) != spec.defaultText)
      failAt(spec.flag(),
             "this is for a scene with balls of its own, such as the built-in cue or break");
  }
  Sweep sweep = varies(settings) ? variedSweep(settings, purpose, warnings)
                                 : sweepOfOffsets(settings, purpose, warnings);
  checkWork(settings, sweep);
  if (purpose == Purpose::Table) return sweep;
  for (const Changes& changes : readChanges(settings.compare.text(), settings.compare.place))
    sweep.comparisons.push_back(comparisonOf(changes, settings, sweep, warnings));
  return sweep;
}

Settings explicitSettings(const Sweep& sweep, const Settings& given) {
  Settings all = defaultSettings();
  for (const SettingSpec& spec : settingTable()) {
    const bool ofSweep =
        spec.topic == Topic::Offsets || spec.topic == Topic::Shot || spec.topic == Topic::Physics;
    if (!ofSweep || !spec.recordedIf(given)) continue;
    if (sweep.variation && spec.key() == sweep.variation->key) continue;
    copySettings({spec.field}, given, all);
    if (sweep.variation && spec.derivedFor == DerivedFor::EachShot) continue;
    if (spec.derive != nullptr) spec.derive(all, sweep);
    std::visit([&](auto field) { (all.*field).given = (all.*field).value.has_value(); },
               spec.field);
  }
  return all;
}

}  // namespace locus
