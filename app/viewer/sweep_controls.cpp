#include <algorithm>

#include "app/viewer/sweep_lab.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/timeline.hpp"

namespace locus {

namespace {

/// A comparison that names an offset is a pinned shot. It keeps the settings that it was pinned
/// with, so it notes the old value of each that changes.
void keepPinnedShots(const Settings& before, Settings& edited) {
  std::vector<Changes> cases = readChanges(edited.compare.text(), edited.compare.place);
  const Settings after = applicable(edited);
  for (Changes& changes : cases) {
    const auto names = [&](const SettingSpec& spec) {
      return contains(changes, &spec, &Changes::value_type::first);
    };
    if (!names(specOf(&Settings::offset))) continue;
    for (const SettingSpec& spec : settingTable()) {
      if (!affectsShot(spec) || spec.is(&Settings::offset)) continue;
      const std::string now = givenText(after, spec).value_or("");
      if (const std::string old = givenText(before, spec).value_or(""); old != now && !names(spec))
        changes.emplace_back(&spec, old);
      std::erase(changes, Changes::value_type{&spec, now});
    }
  }
  if (!cases.empty()) edited.compare.set(writeChanges(cases));
}

}  // namespace

void SweepLab::followEdit(const Field& field, Settings& edited) const {
  if (field == Field(&Settings::vary)) {
    // The present shot stays, unless it is too near to head-on or a miss to show anything.
    const double cut = abs(offset_) / results().setup().reach();
    unset(edited, {&Settings::offset});
    if (varies(edited) && !playing() && cut > headOnOffset && cut < 1) edited.offset.set(offset_);
  }
  if (field != Field(&Settings::compare)) keepPinnedShots(settings(), edited);
}

void SweepLab::pin() {
  std::vector<Changes> cases = readChanges(settings().compare.text(), "--compare");
  if (cases.size() == limits::comparisons) cases.erase(cases.begin());
  Changes& pinned = cases.emplace_back(Changes{{&specOf(&Settings::offset), exact(offset_)}});
  if (const std::optional<Variation>& variation = results().sweep().variation)
    pinned.emplace_back(&specNamed(variation->key, ""), exact(value_));
  edit(&Settings::compare, writeChanges(cases));
}

void SweepLab::addPredictionControls(Controls& controls) {
  controls.button("pin", "Pin this shot", Panel::Predict,
                  "keep this shot as a faint one, to compare with the next", [this] { pin(); });
  controls.button("unpin", "Clear", Panel::Predict, "take the faint shots away",
                  [this] { edit(&Settings::compare, ""); });
  controls.back().enabled = settings().compare.given;
}

bool SweepLab::offers(const SettingSpec& spec) const {
  // These two would only be clutter beside the usual laws.
  if (spec.is(&Settings::strength, &Settings::lightSpeed)) return spec.appliesIf(settings());
  return !spec.is(&Settings::pace) && spec.topic != Topic::Table &&
         (spec.topic != Topic::Measuring || spec.is(&Settings::paper));
}

Settings SweepLab::derivedSettings() const {
  Sweep usual = results().sweep();
  usual.setup.dt.reset();
  usual.setup.distance = usualDistance(usual.setup);
  usual.dots = {usualDuration(results().setup()), results().sweep().dots.duration / usualDots};
  usual.setup.inertia = usual.setup.cloth ? sphereInertia : discInertia;
  usual.variation.reset();
  Settings ofOffsets = settings();
  unset(ofOffsets, {&Settings::vary});
  Settings derived = explicitSettings(usual, ofOffsets);
  derived.guessStriker.set(0);
  derived.guessTarget.set(0);
  return derived;
}

std::optional<SliderRange> SweepLab::sliderRange(const SettingSpec& spec, double middle) const {
  const Setting<double>& light = settings().lightSpeed;
  if (spec.is(&Settings::speed) && light.given) return SliderRange{{0.01 * *light, 0.99 * *light}};
  if (spec.is(&Settings::targetSpeed)) return SliderRange{{0, 2 * *original().settings.speed}};
  if (const double strength = results().setup().material.strength();
      spec.is(&Settings::strength) && strength < 0)
    return std::nullopt;
  const bool ofStriker = spec.is(&Settings::spin);
  if (!ofStriker && !spec.is(&Settings::targetSpin)) return Lab::sliderRange(spec, middle);
  // Up to the spin at which the rim moves about twice as fast as the striker.
  const double fastest =
      roundUp(1.2 * *original().settings.speed /
              *(ofStriker ? original().settings.radius : original().settings.targetRadius));
  return SliderRange{{-fastest, fastest}};
}

void SweepLab::addOwnControls(Controls& controls) {
  controls.toggle("one-shot", "One shot", Panel::Playback,
                  "play one shot in slow motion, instead of a whole shot in each frame",
                  playback_ == Playback::OneShot,
                  [this](bool on) { setPlayback(on ? Playback::OneShot : Playback::Sweep); });
  controls.toggle("backwards", "Backwards", Panel::Playback, "play in reverse",
                  direction_ == Direction::Back,
                  [this](bool on) { direction_ = on ? Direction::Back : Direction::Forward; });
  addScrubbers(controls);
  addConservationReadouts(controls);
  addPredictionControls(controls);
}

void SweepLab::addScrubbers(Controls& controls) {
  const auto sliderAlong = [](const EvenRange& values, double value) {
    const double span = values.to - values.from;
    return Slider{
        span > 0 ? std::clamp((value - values.from) / span, 0.0, 1.0) : 0,
        [=](double at) { return exact(values[values.nearest(values.from + at * span)]); }};
  };
  if (const std::optional<Variation>& variation = results().sweep().variation) {
    const SettingSpec& spec = specNamed(variation->key, "");
    Control& value = controls.numberSlider("value", std::string(spec.label), Panel::Playback,
                                           "the number that the sweep runs along", value_,
                                           {{variation->values.from, variation->values.to}},
                                           spec.range, [this](double typed) { scrubValue(typed); });
    value.slider = sliderAlong(variation->values, value_);
    value.dimension = spec.dimension;
  }
  controls.push_back({.id = "offset",
                      .label = "Offset",
                      .kind = ControlKind::Slider,
                      .panel = Panel::Playback,
                      .text = rough(offset_, 6),
                      .help = tr("how far to the side of the target's centre the striker is aimed"),
                      .slider = sliderAlong(results().sweep().offsets, offset_),
                      .dimension = Dimension::Length,
                      .set = [this](std::string_view text) {
                        scrubOffset(typedNumber(anySign, text, "--offset"));
                      }});
  if (playback_ != Playback::OneShot) return;
  const Timeline timeline = this->timeline();
  controls.push_back({.id = "time",
                      .label = tr("Time"),
                      .kind = ControlKind::Slider,
                      .panel = Panel::Playback,
                      .text = rough(timeline.timeAt(progress_), 5),
                      .help = tr("the time within the shot"),
                      .slider = {progress_, [=](double at) { return exact(timeline.timeAt(at)); }},
                      .dimension = Dimension::Time,
                      .set = [this](std::string_view text) {
                        scrubProgress(progressAt(
                            typedNumber({0, results().sweep().dots.duration}, text, "--time")));
                      }});
}

void SweepLab::addConservationReadouts(Controls& controls) const {
  const auto [value, setup, shot] = results().shotAt(cursor());
  const Units units = makeAppearance(settings()).units;
  const bool hidden = hidesAnswer(settings());
  const auto energy = [before = setup.energy(),
                       unit = units.shown(Dimension::Energy, setup.energy())](double share) {
    // Rounding in the simulation must not decide which way a last digit of 5 goes.
    return rough(before * (std::round(share * 1e9) / 1e9) / unit.size, 4) +
           (unit.name.empty() ? "" : " " + unit.name);
  };
  controls.readout("energy", "Energy",
                   tr("{before} before, {after} after", energy(1),
                      hidden ? "?" : energy(1 + shot.energyChange)));
  if (!hidden && (setup.material.exertsTorque()))
    controls.readout(
        "spins", "Spins after",
        tr("{first} and {second}", rough(shot.spinAfter.x, 3), rough(shot.spinAfter.y, 3)));
  const auto momentum = [&balls = setup](Vec2 striker, Vec2 target) {
    return rough(
        length(balls.momentumOf(balls.striker, striker) + balls.momentumOf(balls.target, target)),
        4);
  };
  controls.readout(
      "momentum", "Momentum",
      tr("{before} before, {after} after",
         momentum({setup.speed, 0}, setup.targetVelocity) + units.suffix(Dimension::Momentum),
         hidden ? "?" : momentum(shot.strikerVelocity, shot.targetVelocity)));
  controls.back().help = translatable(
      "a shot shares each change of velocity between the balls by mass, so it cannot lose "
      "momentum");
}

}  // namespace locus
