#include <algorithm>

#include "app/viewer/sweep_lab.hpp"
#include "core/base/text.hpp"
#include "core/lab/timeline.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"

namespace locus {

bool SweepLab::offers(const SettingSpec& spec) const {
  return spec.field != Field(&Settings::pace) && spec.topic != Topic::Measuring;
}

Settings SweepLab::derivedSettings() const {
  Sweep usual = results_.sweep();
  usual.setup.dt.reset();
  usual.setup.distance = usualDistance(usual.setup);
  usual.dots = {usualDuration(results_.setup()), results_.sweep().dots.duration / usualDots};
  usual.setup.inertia = usual.setup.cloth ? sphereInertia : discInertia;
  return explicitSettings(usual);
}

std::optional<SliderRange> SweepLab::sliderRange(const SettingSpec& spec, double middle) const {
  const bool ofStriker = spec.field == Field(&Settings::spin);
  if (!ofStriker && spec.field != Field(&Settings::targetSpin))
    return Lab::sliderRange(spec, middle);
  // Up to the spin at which the rim moves about twice as fast as the striker.
  const double fastest =
      roundUp(1.2 * *initial().speed / *(ofStriker ? initial().radius : initial().targetRadius));
  return SliderRange{{-fastest, fastest}};
}

void SweepLab::addOwnControls(Controls& controls) {
  controls.push_back(toggle("one-shot", "One shot", Panel::Playback,
                            "play one shot in slow motion, instead of a whole shot in each frame",
                            playback_ == Playback::OneShot, [this](bool on) {
                              setPlayback(on ? Playback::OneShot : Playback::Sweep);
                            }));
  controls.push_back(toggle(
      "backwards", "Backwards", Panel::Playback, "play in reverse", direction_ == Direction::Back,
      [this](bool on) { direction_ = on ? Direction::Back : Direction::Forward; }));
  addScrubbers(controls);
  addConservationReadouts(controls);
}

void SweepLab::addScrubbers(Controls& controls) {
  const EvenRange offsets = results_.sweep().offsets;
  const double span = offsets.to - offsets.from;
  controls.push_back(
      {.id = "offset",
       .label = "Offset",
       .kind = ControlKind::Slider,
       .panel = Panel::Playback,
       .text = rough(offset_, 6),
       .help = "how far to the side of the target's centre the striker is aimed",
       .slider = {span > 0 ? std::clamp((offset_ - offsets.from) / span, 0.0, 1.0) : 0,
                  [=](double at) {
                    return exact(offsets[offsets.nearest(offsets.from + at * span)]);
                  }},
       .set = [this](std::string_view text) {
         scrubOffset(typedNumber(anySign, text, "--offset"));
       }});
  if (playback_ != Playback::OneShot) return;
  const Timeline timeline(results_.sweep(), offset_);
  controls.push_back({.id = "time",
                      .label = "Time",
                      .kind = ControlKind::Slider,
                      .panel = Panel::Playback,
                      .text = rough(timeline.timeAt(progress_), 5),
                      .help = "the time within the shot",
                      .slider = {progress_, [=](double at) { return exact(timeline.timeAt(at)); }},
                      .set = [this](std::string_view text) {
                        scrubProgress(progressAt(
                            typedNumber({0, results_.sweep().dots.duration}, text, "--time")));
                      }});
}

void SweepLab::addConservationReadouts(Controls& controls) const {
  const Setup& setup = results_.setup();
  const Shot shot = results_.shot(offset_);
  controls.push_back(readout("energy", "Energy",
                             fmt::format("{} before, {} after", rough(setup.energy(), 4),
                                         rough(setup.energy() * (1 + shot.energyChange), 4))));
  if (setup.material.hasFriction())
    controls.push_back(readout("spins", "Spins after",
                               rough(shot.spinAfter.x, 3) + " and " + rough(shot.spinAfter.y, 3)));
  controls.push_back(readout("momentum", "Momentum",
                             rough(setup.striker.mass * setup.speed, 4) + ", kept by the method"));
  controls.back().help =
      "a shot shares each change of velocity between the balls by mass, so it cannot lose momentum";
}

}  // namespace locus
