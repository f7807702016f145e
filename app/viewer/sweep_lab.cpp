#include "app/viewer/sweep_lab.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/lab/explanation.hpp"
#include "core/lab/timeline.hpp"
#include "core/math/round_number.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/figures/guesses.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/picture_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/result_tables.hpp"
#include "core/tables/table.hpp"

namespace locus {

SweepLab::SweepLab(const Settings& settings, std::string name)
    : SweepLab(settings, std::move(name), {}) {}

SweepLab::SweepLab(const Settings& settings, std::string name, Warnings&& warnings)
    : Lab(settings),
      name_(std::move(name)),
      results_(makeSweep(settings, Purpose::Picture, warnings)),
      offset_(results_.sweep().offsets.from) {
  setWarnings(std::move(warnings));
  const Cursor opening = cursorOf(settings, results_.sweep());
  if (const std::optional<Variation>& variation = results_.sweep().variation) {
    offset_ = opening.offset;
    value_ = opening.value;
    // It opens paused only on a value that was asked for.
    if (givenText(settings, specNamed(variation->key, "")) == exact(value_) &&
        settings.offset.given)
      Lab::setPlaying(false);
  } else if (settings.offset.given || settings.time.given || hidesAnswer(settings) ||
             *settings.figure == Figure::CloseUp) {
    scrubOffset(opening.offset);
  }
  if (hidesAnswer(settings) || settings.time.given) Lab::setPlaying(false);
  if (settings.time.given) {
    playback_ = Playback::OneShot;
    progress_ = progressAt(*settings.time);
  }
}

Warnings SweepLab::adopt(const Settings& settings) {
  Warnings warnings;
  const Sweep sweep = makeSweep(settings, Purpose::Picture, warnings);
  const std::optional<Variation>& before = results_.sweep().variation;
  if (sweep.variation) {
    offset_ = sweep.variation->offset;
    const bool same = before && before->key == sweep.variation->key;
    value_ = same ? std::clamp(value_, sweep.values().from, sweep.values().to)
                  : shownValue(settings, *sweep.variation);
  } else if (!before) {
    offset_ *= sweep.setup.reach() / results_.setup().reach();  // The same cut, on other balls.
  }
  results_ = SweepResults(sweep);
  return warnings;
}

Timeline SweepLab::timeline() const {
  return {results_.sweep().at(value_), offset_, spanOf(*settings().figure)};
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
  return settings().offset.given && !results_.sweep().variation &&
         !allows(settings(), &Settings::offset) && !allows(settings(), ControlGroup::Playback);
}

void SweepLab::setPlaying(bool playing) {
  // A close-up is for watching one hit.
  if (playing && playback_ == Playback::Sweep &&
      (isHeldOnOneShot() || *settings().figure == Figure::CloseUp))
    setPlayback(Playback::OneShot);
  Lab::setPlaying(playing);
}

void SweepLab::scrubValue(double value) {
  static_cast<void>(results_.sweep().at(value));  // It refuses a value that cannot be shown.
  setPlaying(false);
  value_ = value;
}

void SweepLab::setPlayback(Playback playback) {
  playback_ = playback;
  progress_ = 0;
}

void SweepLab::scrubOffset(double offset) {
  setPlaying(false);
  offset = std::clamp(offset, -limits::largest, limits::largest);
  if (results_.sweep().variation) {
    edit(&Settings::offset, exact(offset));
  } else {
    offset_ = offset;
  }
}

void SweepLab::scrubProgress(double progress) {
  setPlaying(false);
  progress_ = std::clamp(progress, 0.0, 1.0);
}

void SweepLab::moveShots(double shots) {
  const EvenRange& values = results_.sweep().values();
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
  if (playback_ == Playback::Sweep) swept() = results_.sweep().values().from;
}

Picture SweepLab::picture(const Appearance& look) const {
  Appearance here = look;
  if (allows(settings(), ControlGroup::Guess)) here.handles = Handles::Shown;
  if (hold_ && hold_->handle != Handle::Striker) here.framing = hold_->framing;
  return drawFigure(results_, cursor(), here);
}

std::vector<Figure> SweepLab::figures() const {
  using enum Figure;
  return {Shot, Fan, Angles, Velocities, Force, Convergence, Bars, CloseUp};
}

std::vector<Figure> SweepLab::sideFigures() const {
  std::vector beside{Figure::Angles, Figure::Velocities};
  if (hidesAnswer(settings())) beside = {Figure::Bars};
  if (*settings().figure == Figure::CloseUp) beside = {Figure::Force, Figure::Shot};
  std::ranges::replace(beside, *settings().figure, Figure::Shot);
  return beside;
}

std::string SweepLab::status() const {
  if (playing()) return playback_ == Playback::Sweep ? "sweep" : "one shot";
  const auto [value, setup, shot] = results_.shotAt(cursor());
  const std::optional<Variation>& variation = results_.sweep().variation;
  const std::optional<Angle> separation = directionsIn(*settings().frame, setup, shot).separation;
  return fmt::format("{}offset {}, {}",
                     variation ? variation->label + " " + rough(value, 6) + ", " : "",
                     rough(offset_, 6),
                     hidesAnswer(settings()) ? "answer hidden"
                     : separation ? "separation " + fixed(separation->degrees(), shownDecimals)
                                  : std::string(nameOf(shot.outcome)));
}

Settings SweepLab::settingsAtCursor() const {
  Settings here = settings();
  const Cursor now = cursor();
  here.offset.set(now.offset);
  if (const std::optional<Variation>& variation = results_.sweep().variation) {
    // The usual range follows the setting's own value, so the range is written out.
    here.from.set(variation->values.from);
    if (!here.to.given) here.to.set(variation->values.to);
    const SettingSpec& spec = specNamed(variation->key, "");
    assign(here, spec, exact(now.value), spec.flag());
  }
  here.time = {now.time, here.time.place, now.time.has_value()};
  return here;
}

std::optional<Scene> SweepLab::scene() const {
  // The sweep is what is saved: an offset in the file would make it a single shot.
  Scene saved{.name = name_, .settings = settings()};
  if (!results_.sweep().variation) saved.settings.offset = defaultSettings().offset;
  saved.settings.time = defaultSettings().time;
  return saved;
}

std::optional<std::string> SweepLab::command() const {
  return "locus export" + asFlags(settingsAtCursor());
}

std::string SweepLab::provenance() const {
  return sweepSource(results_, settingsAtCursor()).settings;
}

std::string SweepLab::description() const {
  const auto [value, setup, shot] = results_.shotAt(cursor());
  const Appearance look = makeAppearance(settings());
  std::string text = shotSentence(results_, cursor(), look);
  for (const auto& remark : {whyUnstable(setup), whyNotRightAngle(setup, shot),
                             whatTheClothDoes(setup, shot), missOfGuesses(shot, look)}) {
    if (remark && look.shows(Part::Answer)) text += " " + *remark + ".";
  }
  return look.shows(Part::Caption) ? text + " Settings: " + setupCaption(setup, look.units) + "."
                                   : text;
}

Settings SweepLab::shownSettings() const {
  return playing() && playback_ == Playback::Sweep ? scene().value_or(Scene{}).settings
                                                   : settingsAtCursor();
}

void SweepLab::writeCsv(TextSink& out) const {
  writeShots(out, TableFormat::Csv, results_.sweep(), {}, makeThreads(settings()), noProgress);
}

}  // namespace locus
