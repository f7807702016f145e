#include "app/viewer/track_lab.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/resolve/puck_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/tables/measurement_table.hpp"
#include "core/tables/table.hpp"

namespace locus {

MeasuredFiles measureThrough(const Host& host, const TrackSource& source,
                             const Settings& settings) {
  return measureFiles(source.paths, source.hints, makePucks(settings), noProgress,
                      [&](const std::filesystem::path& path, std::size_t most) {
                        return host.read(path.string(), most);
                      });
}

TrackLab::TrackLab(TrackSource source, MeasuredFiles work, const Settings& settings,
                   const Host& host)
    : Lab({.settings = forMeasuredPicture(settings, work.shots.size())}),
      host_(&host),
      source_(std::move(source)),
      work_(std::move(work)) {
  open();
  Lab::setPlaying(false);
}

Warnings TrackLab::adopt(const Scene& scene) {
  MeasuredFiles work = measureThrough(*host_, source_, scene.settings);
  if (work.shots.empty() && shot() != nullptr) throw Error(work.errors.front());
  work_ = std::move(work);
  if (shown_ >= work_.shots.size()) shown_ = 0;
  if (std::exchange(fit_, std::nullopt)) fit();
  return {};
}

Warnings TrackLab::warnings() const {
  Warnings all = work_.errors;
  if (fit_) {
    all.insert(all.end(), fit_->leftOut.begin(), fit_->leftOut.end());
    all.insert(all.end(), fit_->warnings.begin(), fit_->warnings.end());
  }
  if (shot() != nullptr) all.insert(all.end(), shot()->warnings.begin(), shot()->warnings.end());
  return all;
}

bool TrackLab::offers(const SettingSpec& spec) const {
  return std::ranges::count(measuringSettings, spec.field) > 0;
}

void TrackLab::addOwnControls(Controls& controls) {
  for (Control& control : controls) {
    // Radii are optional, and the sweep's defaults mean nothing in a file's units.
    const auto* radius = control.id == "radius"          ? &settings().radius
                         : control.id == "target-radius" ? &settings().targetRadius
                                                         : nullptr;
    if (radius == nullptr) continue;
    control.kind = ControlKind::TextField;
    if (!radius->given) control.text.clear();
  }
  addReadingControls(controls);
  if (shot() == nullptr) return;
  addModelControls(controls);
  const Measurement& hit = *shot();
  controls.push_back(readout("cut", "Cut angle", fixed(abs(hit.cut.degrees()), 1) + "°"));
  controls.push_back(readout("measured-restitution", "Restitution", fixed(hit.restitution, 3)));
  controls.push_back(
      readout("momentum", "Momentum", "changes by " + fixed(100 * hit.momentumChange, 1) + "%"));
  controls.push_back(
      readout("energy", "Energy", "changes by " + fixed(100 * hit.energyChange, 1) + "%"));
  controls.push_back(readout("columns-used", "Columns", hit.columns));
}

void TrackLab::fit() {
  fit_ = fitModel(work_.shots);
  for (Measurement& one : work_.shots)
    one.prediction = predict(one, rigidModel(fit_->values, one.pucks.inertia));
}

void TrackLab::addModelControls(Controls& controls) {
  for (Control& control : controls) {
    if (control.id == "inertia") {
      control.panel = Panel::Balls;
      if (!settings().inertia.given)
        control.slider =
            sliderOver({std::get<Range>(specOf(&Settings::inertia).control.slider)}, discInertia);
    }
  }
  controls.push_back(button("fit-model", "Fit a model", Panel::Scene,
                            "find the restitution and friction that reproduce these recordings",
                            [this] {
                              fit();
                              edit(&Settings::figure, figures::fit.name);
                            }));
  controls.push_back(button(
      "simulate", "Simulate", Panel::Scene,
      "open this shot in the simulator, with the fitted model", [this] {
        if (!fit_) fit();
        Scene scene =
            sceneOf(equivalentShot(*shot(), rigidModel(fit_->values, shot()->pucks.inertia)), true);
        scene.settings.theme = settings().theme;
        toOpen_ = std::move(scene);
      }));
}

void TrackLab::addReadingControls(Controls& controls) {
  ReadingHints& hints = source_.hints;
  const auto add = [&](const std::string& id, const std::string& label, const std::string& text,
                       const std::string& help, auto read) {
    controls.push_back({.id = id,
                        .label = label,
                        .kind = ControlKind::TextField,
                        .panel = Panel::Scene,
                        .text = text,
                        .help = help,
                        .set = [this, read](std::string_view typed) {
                          read(trimmed(typed));
                          take(chosen());
                        }});
  };
  add("fps", "Frame rate", hints.fps ? exact(*hints.fps) : "",
      "frames a second, for a file with no column of times", [&hints](std::string_view text) {
        hints.fps =
            text.empty() ? std::nullopt : std::optional(typedNumber(positive, text, "--fps"));
      });
  add("columns", "Columns", hints.columns.value_or(""),
      "the headings or numbers of t, x1, y1, x2 and y2", [&hints](std::string_view text) {
        hints.columns = text.empty() ? std::nullopt : std::optional(std::string(text));
      });
  add("pucks", "Centre markers", hints.pucks.value_or(""),
      "NAME,NAME: the two pucks' centres, if locus does not find them itself",
      [&hints](std::string_view text) {
        hints.pucks = text.empty() ? std::nullopt : std::optional(std::string(text));
      });
  add("decimal", "Decimal mark", hints.decimal ? std::string(nameOf(*hints.decimal)) : "auto",
      "for a file that leaves it in doubt",
      [&hints](std::string_view text) { hints.decimal = choiceCalled<DecimalMark>(text); });
  controls.back().kind = ControlKind::Choice;
  controls.back().choices = {"auto", "point", "comma"};
}

void TrackLab::step(Direction direction) {
  const std::size_t count = work_.shots.size();
  if (count > 0) shown_ = (shown_ + (direction == Direction::Forward ? 1 : count - 1)) % count;
}

Picture TrackLab::picture(const Appearance& look) const {
  if (shot() != nullptr)
    return look.figure->ofRecordings({work_.shots, shown_, fit_ ? &*fit_ : nullptr}, look);
  Canvas canvas(look);
  Rect room = openPage(canvas, look, "");
  topLine(canvas, room, {canvas.theme().ink, TextStyle::large}, "Nothing measured yet");
  return canvas.finish();
}

Figures TrackLab::sideFigures() const {
  if (shot() == nullptr) return {};
  Figures others = Lab::sideFigures();
  if (!fit_) std::erase(others, &figures::fit);
  return others;
}

std::string TrackLab::name() const {
  return printable(shot() != nullptr ? shot()->file : source_.paths.front());
}

std::string TrackLab::status() const {
  if (shot() == nullptr || !shot()->separation) return name();
  return name() + ", separation " + fixed(shot()->separation->angle.degrees(), 1);
}

std::string TrackLab::provenance() const {
  return measureCommandLine(source_, settings());
}

std::string TrackLab::description() const {
  if (shot() == nullptr) return "Nothing has been measured yet.";
  const std::optional<Separation>& separation = shot()->separation;
  return fmt::format("In {} {}, and the restitution is {}.", name(),
                     separation ? "the separation is " + degreesLabel(separation->angle, 1)
                     : shot()->outcome == MeasuredOutcome::Stuck ? "the pucks stick together"
                                                                 : "the hit is head-on",
                     fixed(shot()->restitution, 2));
}

void TrackLab::writeCsv(TextSink& out) const {
  writeMeasurements(out, TableFormat::Csv, work_);
}

}  // namespace locus
