#include "app/viewer/viewer.hpp"

#include <algorithm>
#include <utility>

#include "app/viewer/protractor.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

constexpr double zoomStep = 1.25;

}  // namespace

void Viewer::act(Action action) {
  if (awaitingAnswer_ && action != Action::Dismiss) return;
  if (!isOffered(action)) return;
  notice_.clear();
  mayDifferFromAutosave_ = true;
  try {
    perform(action);
  } catch (const Error& error) {
    lab_->setProblem(error.what());
  }
  if (lab_->isEdited()) noteChanges(document_, "");
}

void Viewer::perform(Action action) {
  switch (action) {
    case Action::ToggleAnswer:
      return flip("answer");
    case Action::Pin:
      return set("pin", "");
    case Action::Undo:
      return stepThroughHistory(Direction::Back);
    case Action::Redo:
      return stepThroughHistory(Direction::Forward);
    case Action::PreviousScene:
    case Action::NextScene:
      return turnTo(action == Action::NextScene ? place_ + 1 : place_ - 1);
    case Action::NextTextSize:
      return nextTextSize();
    case Action::ToggleFullScreen:
      return host_->toggleFullScreen();
    case Action::TogglePlay:
      return lab().setPlaying(!lab().playing());
    case Action::StepBack:
    case Action::StepForward:
      return lab().step(action == Action::StepBack ? Direction::Back : Direction::Forward);
    case Action::Restart:
      return lab().restart();
    case Action::ToggleMode:
      return flip("one-shot");
    case Action::Reverse:
      return flip("backwards");
    case Action::NextFigure:
      return nextFigure();
    case Action::SaveScene:
      return saveScene();
    case Action::ZoomIn:
    case Action::ZoomOut:
      return lab().moveCamera(
          {camera().zoom * (action == Action::ZoomIn ? zoomStep : 1 / zoomStep), camera().pan});
    case Action::Fit:
      return lab().moveCamera({});
    case Action::ToggleProtractor:
      protractor_ = protractor_ ? std::nullopt : std::optional(Protractor{});
      gesture_ = Gesture::None;
      if (protractor_) lab().setPlaying(false);
      break;
    case Action::SavePicture:
      return savePicture(ImageFormat::Png);
    case Action::CopyCommand:
      return copyCommand();
    case Action::ToggleControls:
      controlsShown_ = !controlsShown_;
      break;
    case Action::ToggleHelp:
      helpShown_ = !helpShown_;
      break;
    case Action::Dismiss:
      return dismiss();
    case Action::Quit:
      done_ = true;
      break;
  }
}

/// Closes one thing that is open, and quits only if there is none.
void Viewer::dismiss() {
  if (std::exchange(awaitingAnswer_, std::nullopt) || std::exchange(helpShown_, false)) return;
  if (protractor_) {
    act(Action::ToggleProtractor);
  } else if (!lab_->deselect()) {
    act(Action::Quit);
  }
}

void Viewer::nextTextSize() {
  constexpr std::array sizes{1.25, 1.5, 2.0};
  const auto* next = std::ranges::upper_bound(sizes, *lab().settings().textSize);
  lab().edit(&Settings::textSize, next == sizes.end() ? "" : exact(*next));
}

void Viewer::flip(std::string_view id) {
  for (const Control& control : controls()) {
    if (control.id == id) set(id, control.text == "true" ? "false" : "true");
  }
}

void Viewer::nextFigure() {
  const Figures all = figuresOf({lab().subject()});
  const auto next = std::ranges::find(all, &lab().figure()) + 1;
  lab().edit(&Settings::figure, (next == all.end() ? all.front() : *next)->name);
}

std::string Viewer::title() const {
  std::string text = "locus: " + lab().status();
  if (lecture_.size() > 1)
    text += ", " + tr("scene {number} of {count}", place_ + 1, lecture_.size());
  if (const std::optional<Angle> reading = protractor_ ? protractor_->reading() : std::nullopt)
    text += ", " + tr("protractor") + " " + localNumber(fixed(reading->degrees(), 3));
  return lab().playing() ? text : text + " (" + tr("paused") + ")";
}

}  // namespace locus
