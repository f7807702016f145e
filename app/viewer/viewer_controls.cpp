#include <algorithm>
#include <filesystem>
#include <map>

#include "app/viewer/lab.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/font.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/explanation.hpp"

namespace locus {
namespace {

constexpr std::string_view theSweep = translatable("the sweep");
/// In the list of scenes, before the place of one in the document.
constexpr std::string_view editedPrefix = "edited-";

}  // namespace

Controls Viewer::ownControls() {
  Controls all;
  if (awaitingAnswer_) addQuestion(all);
  addScreenControls(all);
  if (lab_->isSimple()) {
    if (history_.canUndo()) addUndo(all, Panel::Tools);
    addStartAgain(all, Panel::Tools);
    return all;
  }
  // On Measure the main buttons are those that add and save recordings.
  const bool measures = lab_->screen() == ScreenName::Measure;
  const Panel transport = measures ? Panel::Video : Panel::Playback;
  if (lab_->canPlay()) {
    all.button("play", lab_->playing() ? tr("Pause") : tr("Play"), transport, "play or pause",
               acting(Action::TogglePlay));
    all.button("back", "Back", transport, "one step back", acting(Action::StepBack));
    all.button("next", "Next", transport, "one step forward", acting(Action::StepForward));
    all.button("restart", "Restart", transport, "go back to the start", acting(Action::Restart));
  }
  if (lecture_.size() > 1) {
    all.button("previous-scene", "Previous scene", Panel::Scene,
               "the scene before this in the lecture (Page Up)", acting(Action::PreviousScene));
    all.back().enabled = place_ > 0;
    all.button("next-scene", "Next scene", Panel::Scene,
               "the scene after this in the lecture (Page Down)", acting(Action::NextScene));
    all.back().enabled = place_ + 1 < lecture_.size();
  }
  if (!measures) addSceneList(all);
  all.toggle("answer", "Hide the answer", Panel::Predict,
             "hide all that follows the hit, so that the class can predict it (A)",
             hidesAnswer(lab_->settings()), [this](bool on) { lab_->setAnswerHidden(on); });
  all.button("full-screen", "Full screen", Panel::Present, "fill the screen, or go back (F11)",
             acting(Action::ToggleFullScreen));
  addTools(all);
  if (lab_->subject() == Subject::Sweep) addHomeworkControls(all);
  addFileControls(all);
  addStartAgain(all, measures ? Panel::Tools : Panel::Save);
  return all;
}

void Viewer::addSceneList(Controls& controls) {
  Control scenes{.id = "scene",
                 .label = tr("Scene"),
                 .kind = ControlKind::Choice,
                 .panel = Panel::Scene,
                 .text = lab_->name().empty() ? std::string(theSweep) : lab_->name(),
                 .help = tr("the sweep, or a built-in scene"),
                 .choices = {std::string(theSweep)},
                 .set = [this](std::string_view name) {
                   if (!name.starts_with(editedPrefix))
                     return open(std::string(name == theSweep ? "" : name));
                   const std::size_t place =
                       wholeNumberIn({0, static_cast<double>(document_.scenes.size() - 1)},
                                     name.substr(editedPrefix.size()), "");
                   returnToScene([wanted = document_.scenes[place].chosen](
                                     const EditedScene& scene) { return scene.chosen == wanted; });
                 }};
  for (const BuiltInScene& scene : builtInScenes()) scenes.choices.emplace_back(scene.name);
  for (const std::string& name : scenes.choices) scenes.choiceLabels.push_back(tr(name));
  for (std::size_t i = 1; i < document_.scenes.size(); ++i) {
    const EditedScene& scene = document_.scenes[i];
    if (scene.slide || !scene.hasEdits()) continue;
    const std::string name = std::filesystem::path(scene.original->name).filename();
    scenes.choices.push_back(fmt::format("{}{}", editedPrefix, i));
    scenes.choiceLabels.push_back(
        tr("{scene}, edited", name.empty() ? tr(theSweep) : tr(printable(name))));
  }
  controls.push_back(std::move(scenes));
}

void Viewer::addUndo(Controls& controls, Panel panel) {
  controls.button("undo", "Undo", panel, "take back the last edit", acting(Action::Undo));
  controls.back().enabled = history_.canUndo();
}

void Viewer::addTools(Controls& controls) {
  controls.button("protractor", protractor_ ? tr("Put away") : tr("Protractor"), Panel::Tools,
                  "measure an angle from four dots", acting(Action::ToggleProtractor));
  controls.button("fit", "Show all", Panel::Tools, "undo zooming and panning", acting(Action::Fit));
  controls.button("reset", "Reset", Panel::Tools, "go back to the settings at the start",
                  [this] { edit("", [this] { lab_->reset(); }); });
  addUndo(controls, lab_->screen() == ScreenName::Measure ? Panel::Playback : Panel::Tools);
  controls.button("redo", "Redo", Panel::Tools, "make that edit again", acting(Action::Redo));
  controls.back().enabled = history_.canRedo();
}

void Viewer::addFileControls(Controls& all) {
  all.button("new", "New scene", Panel::Save, "start a scene with two balls in a box",
             [this] { replaceLab(freshLab(ScreenName::Build)); });
  all.textField("save-as", "Save as", Panel::Save, "type a name for the scene file", "",
                [this](std::string_view name) { saveSceneAs(std::string(trimmed(name))); });
  for (const ImageFormat format : host_->pictureFormats()) {
    const std::string name(nameOf(format));
    all.button("save-" + name, name, Panel::Save, tr("save the picture as a .{kind} file", name),
               [this, format] { savePicture(format); });
  }
  all.button("save-csv", "csv", Panel::Save, "save the numbers as a .csv file",
             [this] { saveCsv(); });
  all.back().enabled = !hidesAnswer(lab_->settings()) || lab_->screen() == ScreenName::Measure;
  all.button("save-scene", "scene", Panel::Save, "save the scene as a .toml file",
             acting(Action::SaveScene));
  all.button("copy-command", "Copy command", Panel::Save,
             "copy the command that draws this picture", acting(Action::CopyCommand));
}

void Viewer::addQuestion(Controls& controls) {
  controls.readout("asking", "", awaitingAnswer_->question, Panel::Question);
  controls.button("keep-editing", "Cancel", Panel::Question, "",
                  [this] { awaitingAnswer_.reset(); });
  controls.button(awaitingAnswer_->id, std::string(awaitingAnswer_->label), Panel::Question, "",
                  [this] { std::exchange(awaitingAnswer_, std::nullopt)->proceed(); });
}

bool Viewer::isOffered(const Control& control) const {
  const Settings& settings = lab_->settings();
  if (!settings.controls.given) return true;
  const auto is = [&](std::initializer_list<std::string_view> ids) {
    return contains(ids, std::string_view(control.id));
  };
  if (control.panel == Panel::Question ||
      is({"play", "fit", "reset", "full-screen", "text-size", "language", "previous-scene",
          "next-scene", "start-again"}))
    return true;
  // Whoever may open recordings may also correct them and hand them in.
  if (lab_->screen() == ScreenName::Measure &&
      !is({"answer", "hide", "question", "screen", "new", "open"}))
    return allows(settings, ControlGroup::Save);
  if (is({"value"}))
    return allows(settings, variedSpec(*settings.vary, "").field) ||
           allows(settings, ControlGroup::Playback);
  for (const SettingSpec& spec : settingTable()) {
    if (spec.name == control.id) return allows(settings, spec.field);
  }
  using enum ControlGroup;
  switch (control.panel) {
    case Panel::Playback:
      return allows(settings, Playback);
    case Panel::Scene:
      return allows(settings, Scene);
    case Panel::Results:
      return allows(settings, Results);
    case Panel::Predict:
      return allows(settings, is({"answer"}) ? Answer : Pin);
    case Panel::Tools:
      return allows(settings, is({"protractor"}) ? Protractor : Edit);
    case Panel::Screens:
    case Panel::Present:
    case Panel::Homework:
    case Panel::Save:
      return allows(settings, Save);
    default:
      return allows(settings, Edit);
  }
}

/// A key works only if the control that does the same is offered.
bool Viewer::isOffered(Action action) {
  using enum Action;
  constexpr std::array simple{TogglePlay,    StepBack,  StepForward,  Restart,
                              PreviousScene, NextScene, NextTextSize, ToggleFullScreen,
                              SavePicture,   Undo,      Redo,         ToggleControls,
                              ToggleHelp,    Dismiss,   Quit};
  if (lab_->isSimple()) return contains(simple, action);
  constexpr auto twins =
      std::to_array<std::pair<Action, std::string_view>>({{StepBack, "back"},
                                                          {StepForward, "next"},
                                                          {Restart, "restart"},
                                                          {NextFigure, "figure"},
                                                          {ToggleProtractor, "protractor"},
                                                          {Undo, "undo"},
                                                          {Redo, "redo"},
                                                          {SavePicture, "save-png"},
                                                          {SaveScene, "save-scene"},
                                                          {CopyCommand, "copy-command"}});
  const auto* twin = std::ranges::find(twins, action, &std::pair<Action, std::string_view>::first);
  return !lab_->settings().controls.given || twin == twins.end() ||
         contains(controls(), twin->second, &Control::id);
}

Controls Viewer::controls() {
  std::map<Panel, Controls> panels;
  for (Controls some : lab_->isSimple() ? std::array{lab_->controls(), ownControls()}
                                        : std::array{ownControls(), lab_->controls()}) {
    for (Control& control : some) {
      if (isOffered(control)) panels[control.panel].push_back(std::move(control));
    }
  }
  Controls all;
  for (auto& [panel, members] : panels)
    std::move(members.begin(), members.end(), std::back_inserter(all));
  Controls shown;
  shown.reserve(all.size());
  for (const Control& control : all) {
    shown.push_back(translated(control));
    shown.back().help = inWordsOfControls(shown.back().help, all);
    if (control.kind == ControlKind::Readout)
      shown.back().text = inWordsOfControls(shown.back().text, all);
  }
  return shown;
}

void Viewer::set(std::string_view id, std::string_view text) {
  std::string value(text);
  try {
    for (const Control& control : lab_->controls()) {
      if (control.id == id && control.dimension != Dimension::None)
        value = inSceneUnits(text, control);
    }
  } catch (const Error& error) {
    lab_->setProblem(error.what());
    return;
  }
  change(id, value, "");
}

void Viewer::change(std::string_view id, std::string_view text, std::string_view gesture) {
  notice_.clear();
  awaitsRoster_ = false;
  mayDifferFromAutosave_ = true;
  if (lab_->settings().controls.given && !contains(controls(), id, &Control::id)) return;
  try {
    for (const Control& control : ownControls()) {
      if (control.id != id) continue;
      lab_->setProblem("");
      if (control.enabled) control.set(text);
      return;
    }
    edit(gesture, [&] { lab_->set(id, text); });
  } catch (const Error& error) {
    lab_->setProblem(error.what());
  }
}

void Viewer::slide(std::string_view id, double position) {
  for (const Control& control : lab_->controls()) {
    if (control.id == id && control.kind == ControlKind::Slider)
      change(id, control.slider.textAt(std::clamp(position, 0.0, 1.0)), id);
  }
}

std::vector<Message> Viewer::messages() {
  std::vector<Message> all;
  if (!lab_->problem().empty()) all.push_back({Severity::Problem, lab_->problem()});
  for (const std::string& warning : lab_->warnings()) all.push_back({Severity::Warning, warning});
  for (const std::string& warning : textWarnings(lab_->settings()))
    all.push_back({Severity::Warning, warning});
  const Controls named = all.empty() ? Controls{} : lab_->controls();
  for (Message& message : all) message.text = inWordsOfControls(message.text, named);

  if (!notice_.empty()) all.push_back({Severity::Notice, notice_});
  if (protractor_) {
    const std::optional<Angle> reading = protractor_->reading();
    all.push_back(
        {Severity::Notice,
         tr("Protractor: {reading}",
            (reading ? localNumber(fixed(reading->degrees(), shownDecimals)) + "°. " : "") +
                tr(protractor_->prompt()))});
  }
  return all;
}

}  // namespace locus
