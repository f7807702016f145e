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
  switch (action) {
    case Action::ToggleAnswer:
      flip("answer");
      break;
    case Action::Pin:
      set("pin", "");
      break;
    case Action::Undo:
      lab().stepThroughHistory(Direction::Back);
      break;
    case Action::Redo:
      lab().stepThroughHistory(Direction::Forward);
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
      quit();
      break;
  }
}

/// Closes one thing that is open, and quits only if there is none.
void Viewer::dismiss() {
  if (std::exchange(awaitingAnswer_, {}) || std::exchange(helpShown_, false)) return;
  if (protractor_) {
    act(Action::ToggleProtractor);
  } else if (!lab_->deselect()) {
    act(Action::Quit);
  }
}

/// Asks about each scene of the lecture that has edits.
void Viewer::quit() {
  afterAsking([this] {
    const auto edited = std::ranges::find_if(
        lecture_, [](const std::unique_ptr<Lab>& lab) { return lab && lab->hasUnsaved(); });
    const std::unique_ptr<Lab>& built = parked_.at(indexOf(ScreenName::Build));
    done_ = edited == lecture_.end() && !(built && built->hasUnsaved());
    if (done_) return;
    lab_->markSaved();  // The user has answered for this one.
    if (edited == lecture_.end()) {
      showScreen(ScreenName::Build);
    } else {
      turnTo(static_cast<std::size_t>(edited - lecture_.begin()));
    }
    quit();
  });
}

void Viewer::setLecture(std::vector<std::unique_ptr<Lab>> labs) {
  lecture_ = std::move(labs);
  place_ = 0;
  replaceLab(std::move(lecture_.front()));
}

void Viewer::turnTo(std::size_t place) {
  if (lecture_.size() == 1 && place != 0)
    notice_ =
        tr("There is only this scene. To page through several, name them all, as in: locus view "
           "protons alpha");
  if (place == place_ || place >= lecture_.size()) return;
  lab_->cancelDrag();
  // What was chosen for the room holds for the whole lecture.
  Lab& next = *lecture_[place];
  for (const Field& field : std::array<Field, 2>{&Settings::textSize, &Settings::theme}) {
    const std::optional<std::string> now = givenText(lab_->settings(), specOf(field));
    if (now != givenText(lab_->original().settings, specOf(field)) ||
        (field == Field(&Settings::textSize) && !next.original().settings.textSize.given))
      next.edit(field, now.value_or(""));
  }
  lecture_[place_] = std::move(lab_);
  place_ = place;
  replaceLab(std::move(lecture_[place]));
}

void Viewer::nextTextSize() {
  constexpr std::array sizes{1.25, 1.5, 2.0};
  const auto* next = std::ranges::upper_bound(sizes, *lab().settings().textSize);
  lab().edit(&Settings::textSize, next == sizes.end() ? "" : exact(*next));
}

void Viewer::afterAsking(std::function<void()> step) {
  fileToReplace_.clear();
  if (lab_->hasUnsaved()) {
    awaitingAnswer_ = std::move(step);
  } else {
    step();
  }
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

void Viewer::replaceLab(std::unique_ptr<Lab> lab) {
  std::unique_ptr<Lab>& displaced = parked_.at(indexOf(lab->screen()));
  if (lab_) parked_.at(indexOf(lab_->screen())) = std::move(lab_);
  if (displaced) replaced_ = std::move(displaced);
  if (const Setting<std::string>& language = lab->settings().language; language.given)
    setLanguage(*language);
  lab_ = std::move(lab);
  protractor_.reset();
  gesture_ = Gesture::None;
}

std::string Viewer::title() const {
  std::string text = "locus: " + lab().status();
  if (lecture_.size() > 1) text += fmt::format(", scene {} of {}", place_ + 1, lecture_.size());
  if (const std::optional<Angle> reading = protractor_ ? protractor_->reading() : std::nullopt) {
    text += ", protractor " + fixed(reading->degrees(), 3);
  }
  return text + (lab().playing() ? "" : " (paused)");
}

}  // namespace locus
