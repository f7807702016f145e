#include "app/viewer/viewer.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/viewer/protractor.hpp"
#include "app/viewer/scene_lab.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "app/viewer/track_lab.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/output/output_file.hpp"
#include "core/output/still.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/picture_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {
namespace {

/// How near the pointer must come to a thing, in points.
constexpr double mouseSlack = 10;
constexpr double fingerSlack = 24;
constexpr double zoomStep = 1.25;

}  // namespace

std::unique_ptr<Lab> labFor(const Scene& scene, const Host& host) {
  if (scene.isSweep()) return std::make_unique<SweepLab>(scene.settings, scene.name);
  return std::make_unique<SceneLab>(scene, host);
}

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
    done_ = edited == lecture_.end();
    if (done_) return;
    lab_->markSaved();  // The user has answered for this one.
    turnTo(static_cast<std::size_t>(edited - lecture_.begin()));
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
        "There is only this scene. To page through several, name them all, as in: locus view "
        "protons alpha";
  if (place == place_ || place >= lecture_.size()) return;
  lab_->release();
  // What was chosen for the room holds for the whole lecture.
  Lab& next = *lecture_[place];
  for (const Field& field : std::array<Field, 2>{&Settings::textSize, &Settings::theme}) {
    const std::optional<std::string> now = givenText(lab_->settings(), specOf(field));
    if (now != givenText(lab_->initial(), specOf(field)) ||
        (field == Field(&Settings::textSize) && !next.initial().textSize.given))
      next.edit(field, now.value_or(""));
  }
  lecture_[std::exchange(place_, place)] = std::move(lab_);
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
  const std::vector<Figure> figures = lab().figures();
  const auto next = std::ranges::upper_bound(figures, *lab().settings().figure);
  lab().edit(&Settings::figure, nameOf(next == figures.end() ? figures.front() : *next));
}

void Viewer::replaceLab(std::unique_ptr<Lab> lab) {
  lab_ = std::move(lab);
  protractor_.reset();
  gesture_ = Gesture::None;
}

std::vector<Figure> Viewer::sideFigures() const {
  return allows(lab().settings(), &Settings::figure) ? lab().sideFigures() : std::vector<Figure>{};
}

Picture Viewer::withProtractor(Picture picture, ThemeName theme) const {
  if (!protractor_) return picture;
  return protractor_->drawnOver(std::move(picture), theme);
}

Layout Viewer::layout(ImageSize window) const {
  return layOut(window, sideFigures().size(), controlsShown_, *lab().settings().textSize);
}

const std::vector<Pane>& Viewer::compose(const Layout& layout) {
  Appearance look = makeAppearance(lab().settings());
  look.size = sizeOf(layout.main);
  look.textSize = layout.textSize;
  if (layout.panel.width() > 0) look.hidden.insert(Part::Caption);  // The panel says the same.
  composeMain(look);
  panes_.front().area = layout.main;
  const std::vector<Figure> figures = sideFigures();
  for (std::size_t i = 0; i < std::min(figures.size(), layout.sides.size()); ++i) {
    look.size = sizeOf(layout.sides[i]);
    panes_.push_back({layout.sides[i], sidePicture(figures[i], look)});
  }
  return panes_;
}

const Picture& Viewer::composeMain(const Appearance& look) {
  Picture main = lab().picture(look);
  if (protractor_ && protractor_->hasLostADot(main)) {
    protractor_.emplace();
    if (gesture_ == Gesture::Protractor) gesture_ = Gesture::None;
  }
  panes_ = {{look.size.bounds(), withProtractor(std::move(main), look.theme)}};
  return panes_.front().picture;
}

Picture Viewer::sidePicture(Figure figure, Appearance look) const {
  look.figure = figure;
  look.title = look.note = look.question = "";
  look.textSize = 1;
  look.camera = {};
  return lab().picture(look);
}

std::optional<Viewport> Viewer::viewport() const {
  return panes_.empty() ? std::nullopt : panes_.front().picture.viewport;
}

Camera Viewer::camera() const {
  return makeAppearance(lab().settings()).camera;
}

void Viewer::press(Vec2 place, Pointer pointer) {
  slack_ = pointer == Pointer::Finger ? fingerSlack : mouseSlack;
  const std::optional<Viewport> view = viewport();
  if (!view || awaitingAnswer_) return;
  const Vec2 point = view->toScene(place);
  const double slack = slack_ / view->scale;
  lastPlace_ = place;
  if (protractor_ && protractor_->grab(snapped(panes_.front().picture, point, slack), slack)) {
    gesture_ = Gesture::Protractor;
  } else {
    gesture_ = lab().grab(point, slack / 2) ? Gesture::Lab : Gesture::Pan;
  }
}

void Viewer::drag(Vec2 place) {
  const std::optional<Viewport> view = viewport();
  if (!view || place == lastPlace_) return;
  const Vec2 point = view->toScene(place);
  const double slack = slack_ / view->scale;
  if (gesture_ == Gesture::Lab) lab().undoably("drag", [&] { lab().drag(point); });
  if (gesture_ == Gesture::Protractor && protractor_) {
    protractor_->moveHeld(snapped(panes_.front().picture, point, slack));
  }
  if (gesture_ == Gesture::Pan) {
    lab().moveCamera({camera().zoom, camera().pan + view->toScene(lastPlace_) - point});
  }
  lastPlace_ = place;
}

void Viewer::release() {
  lab().history().endGesture();
  if (std::exchange(gesture_, Gesture::None) == Gesture::Lab) lab().release();
}

void Viewer::zoomAt(Vec2 place, double factor) {
  const std::optional<Viewport> view = viewport();
  if (!view) return;
  const Camera before = camera();
  lab().moveCamera({before.zoom * factor, before.pan});
  // The point under the pointer stays there.
  const double zoom = camera().zoom;
  const double kept = before.zoom / zoom;
  lab().moveCamera({zoom, before.pan * kept + (view->toScene(place) - view->focus) * (1 - kept)});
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
