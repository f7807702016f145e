#include "app/viewer/sweep_lab.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/lab/explanation.hpp"
#include "core/lab/timeline.hpp"
#include "core/math/round_number.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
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
  if (settings.offset.given || settings.time.given) {
    scrubOffset(cursorOf(settings, results_.sweep()).offset);
  }
  if (settings.time.given) {
    playback_ = Playback::OneShot;
    progress_ = progressAt(*settings.time);
  }
}

Warnings SweepLab::adopt(const Settings& settings) {
  Warnings warnings;
  const Sweep sweep = makeSweep(settings, Purpose::Picture, warnings);
  offset_ *= sweep.setup.reach() / results_.setup().reach();  // The same cut, on other balls.
  results_ = SweepResults(sweep);
  return warnings;
}

Cursor SweepLab::cursor() const {
  if (playback_ == Playback::Sweep) return {offset_, std::nullopt};
  return {offset_, Timeline(results_.sweep(), offset_).timeAt(progress_)};
}

double SweepLab::progressAt(double time) const {
  return Timeline(results_.sweep(), offset_).progressAt(time);
}

void SweepLab::setPlayback(Playback playback) {
  playback_ = playback;
  progress_ = 0;
}

void SweepLab::scrubOffset(double offset) {
  setPlaying(false);
  offset_ = std::clamp(offset, -limits::largest, limits::largest);
}

void SweepLab::scrubProgress(double progress) {
  setPlaying(false);
  progress_ = std::clamp(progress, 0.0, 1.0);
}

void SweepLab::moveShots(double shots) {
  const EvenRange& offsets = results_.sweep().offsets;
  const auto count = static_cast<double>(offsets.count);
  const double index = static_cast<double>(offsets.nearest(offset_)) + shots;
  offset_ = offsets[static_cast<std::size_t>(index - count * std::floor(index / count))];
}

bool SweepLab::advance(double seconds) {
  if (!playing()) return false;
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
  if (playback_ == Playback::Sweep) offset_ = results_.sweep().offsets.from;
}

Picture SweepLab::picture(const Appearance& look) const {
  return drawFigure(results_, cursor(), look);
}

std::vector<Figure> SweepLab::figures() const {
  using enum Figure;
  return {Shot, Fan, Angles, Velocities, Force, Convergence};
}

std::vector<Figure> SweepLab::sideFigures() const {
  std::vector beside{Figure::Angles, Figure::Velocities};
  std::ranges::replace(beside, *settings().figure, Figure::Shot);
  return beside;
}

bool SweepLab::grab(Vec2 point, double slack) {
  if (*settings().figure != Figure::Shot) return false;
  const Setup& setup = results_.setup();
  // The striker is drawn at the start, and at the hit or the time being played.
  for (const double time :
       {0.0, cursor().time.value_or(middleOfHit(setup, results_.shot(offset_)))}) {
    const Snapshot moment = seenFrom(*settings().frame, setup, Trajectory(setup, offset_).at(time));
    if (length(point - moment.striker.position) > setup.striker.radius + slack) continue;
    grabbedAt_ = point.y - offset_;
    setPlaying(false);
    return true;
  }
  return false;
}

void SweepLab::drag(Vec2 point) {
  // Round offsets, a little beyond a miss on each side.
  const double reach = results_.setup().reach();
  const double grain = roundDown(reach / 100);
  const double offset = std::clamp(point.y - grabbedAt_, -1.25 * reach, 1.25 * reach);
  scrubOffset(parseNumber(rough(std::round(offset / grain) * grain, 6)).value_or(offset));
}

std::string SweepLab::status() const {
  if (playing()) return playback_ == Playback::Sweep ? "sweep" : "one shot";
  const Shot shot = results_.shot(offset_);
  const std::optional<Angle> separation =
      directionsIn(*settings().frame, results_.setup(), shot).separation;
  return fmt::format("offset {}, {}", rough(offset_, 6),
                     separation ? "separation " + fixed(separation->degrees(), shownDecimals)
                                : std::string(nameOf(shot.outcome)));
}

Settings SweepLab::settingsAtCursor() const {
  Settings here = settings();
  const Cursor now = cursor();
  here.offset.set(now.offset);
  here.time = {now.time, here.time.place, now.time.has_value()};
  return here;
}

std::optional<Scene> SweepLab::scene() const {
  // The sweep is what is saved: an offset in the file would make it a single shot.
  Scene saved{.name = name_, .settings = settings()};
  saved.settings.offset = defaultSettings().offset;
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
  const Shot shot = results_.shot(offset_);
  std::string text = shotSentence(results_, offset_, *settings().frame);
  for (const auto& remark :
       {whyNotRightAngle(results_.setup(), shot), whatTheClothDoes(results_.setup(), shot)}) {
    if (remark) text += " " + *remark + ".";
  }
  return text + " Settings: " + setupCaption(results_.setup()) + ".";
}

Settings SweepLab::shownSettings() const {
  return playing() && playback_ == Playback::Sweep ? scene().value_or(Scene{}).settings
                                                   : settingsAtCursor();
}

void SweepLab::writeCsv(TextSink& out) const {
  writeShots(out, TableFormat::Csv, results_.sweep(), {}, makeThreads(settings()), noProgress);
}

}  // namespace locus
