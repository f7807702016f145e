#include <algorithm>
#include <map>

#include "app/viewer/lab.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/lab/explanation.hpp"
#include "core/picture/draw/font.hpp"
#include "core/scene/file/library.hpp"

namespace locus {
namespace {

constexpr std::string_view theSweep = "the sweep";

}  // namespace

Controls Viewer::ownControls() {
  Controls all;
  const auto add = [&](std::string id, std::string label, Panel panel, std::string help,
                       Action action) {
    all.push_back(button(std::move(id), std::move(label), panel, std::move(help),
                         [this, action] { act(action); }));
  };
  if (awaitingAnswer_) addQuestion(all);
  add("play", lab_->playing() ? "Pause" : "Play", Panel::Playback, "play or pause",
      Action::TogglePlay);
  add("back", "Back", Panel::Playback, "one step back", Action::StepBack);
  add("next", "Next", Panel::Playback, "one step forward", Action::StepForward);
  add("restart", "Restart", Panel::Playback, "go back to the start", Action::Restart);

  Control scenes{
      .id = "scene",
      .label = "Scene",
      .kind = ControlKind::Choice,
      .panel = Panel::Scene,
      .text = lab_->name().empty() ? std::string(theSweep) : lab_->name(),
      .help = "the sweep, or a built-in scene",
      .choices = {std::string(theSweep)},
      .set = [this](std::string_view name) {
        afterAsking(Lab::Edits::OfBalls,
                    [this, chosen = std::string(name == theSweep ? "" : name)] { open(chosen); });
      }};
  for (const BuiltInScene& scene : builtInScenes()) scenes.choices.emplace_back(scene.name);
  all.push_back(std::move(scenes));

  if (host_->hasFolders()) {
    all.push_back(
        {.id = "open",
         .label = "Open",
         .kind = ControlKind::TextField,
         .panel = Panel::Tools,
         .help = "type the path of a scene file or a recording, or a pattern such as shots/*.csv",
         .set = [this](std::string_view pattern) {
           openFiles(host_->filesMatching(std::string(trimmed(pattern))));
         }});
  }
  add("protractor", protractor_ ? "Put away" : "Protractor", Panel::Tools,
      "measure an angle from four dots", Action::ToggleProtractor);
  add("fit", "Fit", Panel::Tools, "undo zooming and panning", Action::Fit);
  all.push_back(button("reset", "Reset", Panel::Tools, "go back to the settings at the start",
                       [this] { afterAsking(Lab::Edits::OfBalls, [this] { lab_->reset(); }); }));

  for (const ImageFormat format : host_->pictureFormats()) {
    const std::string name(nameOf(format));
    all.push_back(button("save-" + name, name, Panel::Save,
                         "save the picture as a ." + name + " file",
                         [this, format] { savePicture(format); }));
  }
  all.push_back(button("save-csv", "csv", Panel::Save, "save the numbers as a .csv file",
                       [this] { saveCsv(); }));
  add("save-scene", "scene", Panel::Save, "save the scene as a .toml file", Action::SaveScene);
  add("copy-command", "Copy command", Panel::Save, "copy the command that draws this picture",
      Action::CopyCommand);
  return all;
}

void Viewer::addQuestion(Controls& controls) {
  const auto proceed = [this] { std::exchange(awaitingAnswer_, {})(); };
  controls.push_back({.id = "question",
                      .kind = ControlKind::Readout,
                      .panel = Panel::Question,
                      .text = "This scene has edits that are not saved."});
  controls.push_back(
      button("save-edits", "Save", Panel::Question, "save the scene, and go on", [this, proceed] {
        if (saveScene()) proceed();
      }));
  controls.push_back(
      button("discard-edits", "Discard", Panel::Question, "lose the edits, and go on", proceed));
  controls.push_back(button("keep-editing", "Cancel", Panel::Question, "go back to the scene",
                            [this] { awaitingAnswer_ = {}; }));
}

Controls Viewer::controls() {
  std::map<Panel, Controls> panels;
  for (Controls some : {ownControls(), lab_->controls()}) {
    for (Control& control : some) panels[control.panel].push_back(std::move(control));
  }
  Controls all;
  for (auto& [panel, members] : panels)
    std::move(members.begin(), members.end(), std::back_inserter(all));
  for (Control& control : all) control.help = inWordsOfControls(control.help, all);
  return all;
}

void Viewer::set(std::string_view id, std::string_view text) {
  notice_.clear();
  for (const Control& control : ownControls()) {
    if (control.id != id) continue;
    control.set(text);
    return;
  }
  lab_->set(id, text);
  try {
    if (const std::optional<Scene> scene = lab_->takeSceneToOpen())
      replaceLab(labFor(*scene, *host_));
  } catch (const Error& error) {
    lab_->setProblem(error.what());
  }
}

void Viewer::slide(std::string_view id, double position) {
  for (const Control& control : lab_->controls()) {
    if (control.id == id && control.kind == ControlKind::Slider)
      set(id, control.slider.textAt(std::clamp(position, 0.0, 1.0)));
  }
}

std::vector<Message> Viewer::messages() {
  std::vector<Message> all;
  if (!lab_->problem().empty()) all.push_back({Severity::Problem, lab_->problem()});
  for (const std::string& warning : lab_->warnings()) all.push_back({Severity::Warning, warning});
  for (const std::string& warning : titleWarnings(lab_->settings()))
    all.push_back({Severity::Warning, warning});
  const Controls named = all.empty() ? Controls{} : lab_->controls();
  for (Message& message : all) message.text = inWordsOfControls(message.text, named);

  if (!notice_.empty()) all.push_back({Severity::Notice, notice_});
  if (protractor_) {
    const std::optional<Angle> reading = protractor_->reading();
    all.push_back({Severity::Notice,
                   fmt::format("Protractor: {}{}",
                               reading ? fixed(reading->degrees(), shownDecimals) + "°. " : "",
                               protractor_->prompt())});
  }
  return all;
}

}  // namespace locus
