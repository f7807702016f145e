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
      flip("answer");
      break;
    case Action::Pin:
      set("pin", "");
      break;
    case Action::Undo:
      stepThroughHistory(Direction::Back);
      break;
    case Action::Redo:
      stepThroughHistory(Direction::Forward);
      break;
    case Action::PreviousScene:
    case Action::NextScene:
      turnTo(action == Action::NextScene ? place_ + 1 : place_ - 1);
      break;
    case Action::NextTextSize:
      nextTextSize();
      break;
    case Action::ToggleFullScreen:
      host_->toggleFullScreen();
      break;
    case Action::TogglePlay:
      lab().setPlaying(!lab().playing());
      break;
    case Action::StepBack:
    case Action::StepForward:
      lab().step(action == Action::StepBack ? Direction::Back : Direction::Forward);
      break;
    case Action::Restart:
      lab().restart();
      break;
    case Action::ToggleMode:
      flip("one-shot");
      break;
    case Action::Reverse:
      flip("backwards");
      break;
    case Action::NextFigure:
      nextFigure();
      break;
    case Action::SaveScene:
      saveScene();
      break;
    case Action::ZoomIn:
    case Action::ZoomOut:
      lab().moveCamera(
          {camera().zoom * (action == Action::ZoomIn ? zoomStep : 1 / zoomStep), camera().pan});
      break;
    case Action::Fit:
      lab().moveCamera({});
      break;
    case Action::ToggleProtractor:
      protractor_ = protractor_ ? std::nullopt : std::optional(Protractor{});
      gesture_ = Gesture::None;
      if (protractor_) lab().setPlaying(false);
      break;
    case Action::SavePicture:
      savePicture(ImageFormat::Png);
      break;
    case Action::CopyCommand:
      copyCommand();
      break;
    case Action::ToggleControls:
      controlsShown_ = !controlsShown_;
      break;
    case Action::ToggleHelp:
      helpShown_ = !helpShown_;
      break;
    case Action::Dismiss:
      dismiss();
      break;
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
    text += ", " +
            tr("scene {number} of {count}", {{"number", place_ + 1}, {"count", lecture_.size()}});
  if (const std::optional<Angle> reading = protractor_ ? protractor_->reading() : std::nullopt)
    text += ", " + tr("protractor") + " " + localNumber(fixed(reading->degrees(), 3));
  return lab().playing() ? text : text + " (" + tr("paused") + ")";
}

}  // namespace locus
