#include "app/viewer/viewer.hpp"

#include <algorithm>
#include <utility>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/output/output_file.hpp"
#include "core/output/still.hpp"
#include "core/scene/library.hpp"
#include "core/scene/resolve.hpp"
#include "core/scene/scene_writer.hpp"

namespace locus {
namespace {

/// How near the pointer must come to a thing, in points.
constexpr double pointerSlack = 10;
constexpr double zoomStep = 1.25;

}  // namespace

AnyLab labFor(const Scene& scene) {
  return scene.isSweep() ? AnyLab(SweepLab(scene.settings)) : AnyLab(SceneLab(scene));
}

Viewer::Viewer(AnyLab lab, std::filesystem::path folder)
    : lab_(std::move(lab)), folder_(std::move(folder)) {}

Lab& Viewer::lab() {
  return *std::visit([](Lab& lab) { return &lab; }, lab_);
}

const Lab& Viewer::lab() const {
  return *std::visit([](const Lab& lab) { return &lab; }, lab_);
}

void Viewer::act(Action action) {
  notice_.clear();
  switch (action) {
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
    case Action::Reverse:
      actOnSweep(action);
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
      clipboard_ = lab().command();
      notice_ = clipboard_
                    ? "Copied: " + (*clipboard_ += " -o locus.png")
                    : "No flag can say how the balls were edited: save the scene, and export that.";
      break;
    case Action::ToggleControls:
      controlsShown_ = !controlsShown_;
      break;
    case Action::ToggleHelp:
      helpShown_ = !helpShown_;
      break;
    case Action::Quit:
      done_ = true;
      break;
  }
}

void Viewer::actOnSweep(Action action) {
  auto* sweep = std::get_if<SweepLab>(&lab_);
  if (sweep == nullptr) return;
  if (action == Action::ToggleMode) {
    sweep->setPlayback(sweep->playback() == Playback::Sweep ? Playback::OneShot : Playback::Sweep);
  } else {
    sweep->setDirection(sweep->direction() == Direction::Back ? Direction::Forward
                                                              : Direction::Back);
  }
}

void Viewer::nextFigure() {
  const std::vector<Figure> figures = lab().figures();
  const auto next = std::ranges::upper_bound(figures, *lab().settings().figure);
  lab().edit(&Settings::figure, nameOf(next == figures.end() ? figures.front() : *next));
}

void Viewer::open(const std::string& name) {
  try {
    Scene scene = name.empty() ? Scene{} : openScene(name);
    if (!scene.settings.theme.given) scene.settings.theme = lab().settings().theme;
    lab_ = labFor(scene);
    protractor_.reset();
    gesture_ = Gesture::None;
  } catch (const Error& error) {
    lab().setProblem(error.what());
  }
}

void Viewer::saveScene() {
  const std::optional<Scene> scene = lab().scene();
  if (!scene) {
    notice_ = "Not saved: measured tracks are no scene.";
    return;
  }
  const std::string text = writeScene(*scene);
  if (text.size() > limits::sceneBytes) {
    notice_ = "Not saved: so many single balls would make a file too large to open.";
  } else {
    save("locus.toml", text);
  }
}

void Viewer::savePicture(ImageFormat format) {
  const Appearance look = makeAppearance(lab().settings());
  save(fmt::format("locus.{}", nameOf(format)),
       encodeStill(format, withProtractor(lab().picture(look), look.theme),
                   {look.title, lab().provenance()}));
}

void Viewer::save(const std::string& name, const std::string& bytes) {
  try {
    notice_ = "Saved " + saveAsNew(folder_ / name, bytes).string();
  } catch (const Error& error) {
    notice_ = std::string("Not saved: ") + error.what();
  }
}

Picture Viewer::withProtractor(Picture picture, ThemeName theme) const {
  if (!protractor_) return picture;
  return protractor_->drawnOver(std::move(picture), theme);
}

Layout Viewer::layout(ImageSize window) const {
  return layOut(window, lab().companions().size(), controlsShown_);
}

const std::vector<Pane>& Viewer::compose(const Layout& layout) {
  Appearance look = makeAppearance(lab().settings());
  look.size = sizeOf(layout.main);
  if (layout.panel.width() > 0) look.caption = Caption::Hidden;  // The panel says the same.
  Picture main = lab().picture(look);
  if (protractor_ && protractor_->hasLostADot(main)) {
    protractor_.emplace();
    if (gesture_ == Gesture::Protractor) gesture_ = Gesture::None;
  }
  panes_ = {{layout.main, withProtractor(std::move(main), look.theme)}};

  look.title.clear();
  look.camera = {};
  const std::vector<Figure> figures = lab().companions();
  for (std::size_t i = 0; i < std::min(figures.size(), layout.sides.size()); ++i) {
    look.figure = figures[i];
    look.size = sizeOf(layout.sides[i]);
    panes_.push_back({layout.sides[i], lab().picture(look)});
  }
  return panes_;
}

std::optional<Viewport> Viewer::viewport() const {
  return panes_.empty() ? std::nullopt : panes_.front().picture.viewport;
}

Camera Viewer::camera() const {
  return makeAppearance(lab().settings()).camera;
}

void Viewer::press(Vec2 place) {
  const std::optional<Viewport> view = viewport();
  if (!view) return;
  const Vec2 point = view->toScene(place);
  const double slack = pointerSlack / view->scale;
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
  const double slack = pointerSlack / view->scale;
  if (gesture_ == Gesture::Lab) lab().drag(point);
  if (gesture_ == Gesture::Protractor && protractor_) {
    protractor_->moveHeld(snapped(panes_.front().picture, point, slack));
  }
  if (gesture_ == Gesture::Pan) {
    lab().moveCamera({camera().zoom, camera().pan + view->toScene(lastPlace_) - point});
  }
  lastPlace_ = place;
}

void Viewer::release() {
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
  if (const std::optional<Angle> reading = protractor_ ? protractor_->reading() : std::nullopt) {
    text += ", protractor " + fixed(reading->degrees(), 3);
  }
  return text + (lab().playing() ? "" : " (paused)");
}

std::optional<std::string> Viewer::takeClipboard() {
  return std::exchange(clipboard_, std::nullopt);
}

}  // namespace locus
