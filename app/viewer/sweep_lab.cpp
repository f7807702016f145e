#include "app/viewer/sweep_lab.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/math/round_number.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/figures/guesses.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/shot_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/explanation.hpp"
#include "core/shot/timeline.hpp"
#include "core/tables/result_tables.hpp"
#include "core/tables/table.hpp"

namespace locus {

SweepLab::SweepLab(const Scene& scene) : Lab(scene) {
  open();
}

Warnings SweepLab::adopt(const Scene& scene) {
  Warnings warnings;
  const Sweep sweep = makeSweep(scene.settings, Purpose::Picture, warnings);
  const Sweep* before = results_ ? &results().sweep() : nullptr;
  if (const std::optional<Variation>& variation = sweep.variation) {
    const bool same =
        before != nullptr && before->variation && before->variation->key == variation->key;
    const double value = same ? value_ : shownValue(scene.settings, *variation);
    static_cast<void>(sweep.at(value));  // It refuses a value that cannot be shown.
    value_ = value;
    offset_ = variation->offset;
  } else if (before == nullptr) {
    offset_ = sweep.offsets.from;
  } else if (!before->variation) {
    offset_ *= sweep.setup.reach() / before->setup.reach();  // The same cut, on other balls.
  }
  results_.emplace(sweep);
  return warnings;
}

void SweepLab::pointAt(const Settings& settings) {
  Cursor named = cursorOf(settings, results().sweep());
  bool pauses = hidesAnswer(settings) || settings.time.given;
  if (const std::optional<Variation>& variation = results().sweep().variation) {
    // A value inside the range may only be the scene's own, which the sweep should play through.
    const bool outside = named.value < variation->values.from || named.value > variation->values.to;
    pauses |= outside ||
              (settings.offset.given && isGiven(settings, specNamed(variation->key, "").field));
  } else {
    pauses |= settings.offset.given || figureIn(settings).extent == Extent::Contact;
    if (!pauses) named.offset = offset_;
  }
  moveTo(named);
  if (pauses) setPlaying(false);
}

void SweepLab::moveTo(const Cursor& cursor) {
  offset_ = cursor.offset;
  value_ = cursor.value;
  setPlayback(cursor.time ? Playback::OneShot : Playback::Sweep);
  if (cursor.time) progress_ = progressAt(*cursor.time);
}

Timeline SweepLab::timeline() const {
  return {results().sweep().at(value_), offset_, spanOf(figure())};
}

Cursor SweepLab::cursor() const {
  return {offset_,
          playback_ == Playback::Sweep ? std::nullopt : std::optional(timeline().timeAt(progress_)),
          value_};
}

double SweepLab::progressAt(double time) const {
  return timeline().progressAt(time);
}

bool SweepLab::isHeldOnOneShot() const {
  return original().settings.offset.given && !results().sweep().variation &&
         !allows(settings(), &Settings::offset) && !allows(settings(), ControlGroup::Playback);
}

void SweepLab::setPlaying(bool playing) {
  // A close-up is for watching one hit.
  if (playing && playback_ == Playback::Sweep &&
      (isHeldOnOneShot() || figure().extent == Extent::Contact))
    setPlayback(Playback::OneShot);
  Lab::setPlaying(playing);
}

void SweepLab::scrubValue(double value) {
  static_cast<void>(results().sweep().at(value));  // It refuses a value that cannot be shown.
  setPlaying(false);
  value_ = value;
  noteEdit();
}

void SweepLab::setPlayback(Playback playback) {
  playback_ = playback;
  progress_ = 0;
}

void SweepLab::scrubOffset(double offset) {
  setPlaying(false);
  offset = std::clamp(offset, -limits::largest, limits::largest);
  checkNotFalling(results().setup(), offset);
  if (results().sweep().variation) {
    edit(&Settings::offset, exact(offset));
  } else {
    offset_ = offset;
    noteEdit();
  }
}

void SweepLab::scrubProgress(double progress) {
  setPlaying(false);
  progress_ = std::clamp(progress, 0.0, 1.0);
}

void SweepLab::moveShots(double shots) {
  const EvenRange& values = results().sweep().values();
  const auto count = static_cast<double>(values.count);
  const double index = static_cast<double>(values.nearest(swept())) + shots;
  swept() = values[static_cast<std::size_t>(index - count * std::floor(index / count))];
}

bool SweepLab::advance(double seconds) {
  if (!playing()) return false;
  setPlaying(true);  // The figure may have changed to one that plays in time.
  const double frames = seconds * *settings().fps * static_cast<double>(direction_);
  if (playback_ == Playback::OneShot) {
    progress_ += frames / static_cast<double>(*settings().frames - 1);
    progress_ -= std::floor(progress_);
    return true;
  }
  double whole = 0;
  partShot_ = std::modf(partShot_ + frames, &whole);
  if (whole != 0) moveShots(whole);
  return whole != 0;
}

void SweepLab::step(Direction direction) {
  setPlaying(false);
  const auto sign = static_cast<double>(direction);
  if (playback_ == Playback::Sweep) {
    moveShots(sign);
  } else {
    scrubProgress(progress_ + sign / static_cast<double>(*settings().frames - 1));
  }
}

void SweepLab::restart() {
  progress_ = 0;
  if (playback_ == Playback::Sweep) swept() = results().sweep().values().from;
}

Picture SweepLab::picture(const Appearance& look) const {
  Appearance here = look;
  if (allows(settings(), ControlGroup::Guess)) here.handles = Handles::Shown;
  if (hold_ && hold_->handle != Handle::Striker) here.framing = hold_->framing;
  return drawFigure(results(), cursor(), here);
}

Figures SweepLab::sideFigures() const {
  Figures beside{&figures::angles, &figures::velocities};
  if (hidesAnswer(settings())) beside = {&figures::bars};
  if (figure().extent == Extent::Contact) beside = {&figures::force, &figures::shot};
  std::ranges::replace(beside, &figure(), &figures::shot);
  return beside;
}

std::string SweepLab::status() const {
  if (playing()) return playback_ == Playback::Sweep ? tr("sweep") : tr("one shot");
  const auto [value, setup, shot] = results().shotAt(cursor());
  const std::optional<Variation>& variation = results().sweep().variation;
  const std::optional<Angle> separation = directionsIn(*settings().frame, setup, shot).separation;
  const std::string result =
      hidesAnswer(settings()) ? tr("answer hidden")
      : separation ? tr("separation {angle}", fixed(separation->degrees(), shownDecimals))
                   : tr(nameOf(shot.outcome));
  return (variation ? tr(variation->label) + " " + localNumber(rough(value, 6)) + ", " : "") +
         tr("offset {offset}", rough(offset_, 6)) + ", " + result;
}

Settings SweepLab::atCursor(Settings here) const {
  const Cursor now = cursor();
  here.offset.set(now.offset);
  if (const std::optional<Variation>& variation = results().sweep().variation) {
    // The usual range follows the setting's own value, so the range is written out.
    here.from.set(variation->values.from);
    if (!here.to.given) here.to.set(variation->values.to);
    const SettingSpec& spec = specNamed(variation->key, "");
    assign(here, spec, exact(now.value), spec.flag());
  }
  here.time = {now.time, here.time.place, now.time.has_value()};
  return here;
}

std::optional<std::string> SweepLab::command() const {
  return "locus export" + asFlags(atCursor(settings()));
}

std::optional<Scene> SweepLab::scene() const {
  std::optional<Scene> saved = Lab::scene();
  if (!playing() || playback_ == Playback::OneShot) saved->settings = atCursor(saved->settings);
  return saved;
}

std::string SweepLab::provenance() const {
  return sweepSource(results(), atCursor(settings())).settings;
}

std::string SweepLab::description() const {
  const auto [value, setup, shot] = results().shotAt(cursor());
  const Appearance look = makeAppearance(settings());
  std::string text = shotSentence(results(), cursor(), look);
  // The right angle belongs to the laboratory's frame.
  const auto why = look.frame == Frame::Lab ? whyNotRightAngle(setup, shot) : std::nullopt;
  for (const auto& remark :
       {whyUnstable(setup), why, whatTheClothDoes(setup, shot), missOfGuesses(setup, shot, look)}) {
    if (remark && look.shows(Part::Answer)) text += " " + *remark + ".";
  }
  return look.shows(Part::Caption)
             ? text + " " + tr("Settings: {list}.", setupCaption(setup, look.units))
             : text;
}

Settings SweepLab::shownSettings() const {
  return playing() && playback_ == Playback::Sweep ? chosen().settings
                                                   : atCursor(chosen().settings);
}

void SweepLab::writeCsv(TextSink& out) const {
  const Sweep& sweep = results().sweep();
  if (&figure() == &figures::crossSection) {
    writeCrossSections(out, sweep);
    return;
  }
  writeShots(out, TableFormat::Csv, sweep, {}, makeThreads(settings()), noProgress,
             {sweep.variation ? value_ : offset_, *settings().frame});
}

}  // namespace locus
