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
#include "core/tracks/measured_files.hpp"

namespace locus {
namespace {

/// How near the pointer must come to a thing, in points.
constexpr double mouseSlack = 10;
constexpr double fingerSlack = 24;
constexpr double zoomStep = 1.25;

/// A table that is held in memory until it is saved.
class CsvText final : public TextSink {
public:
  void write(std::string_view bytes) override {
    constexpr std::size_t mostMegabytes = 32;
    text += bytes;
    if (text.size() > mostMegabytes * 1'000'000)
      fail(
          "the table would be over {} MB; use fewer shots or dots, or write it with the locus "
          "command",
          mostMegabytes);
  }

  std::string text;
};

}  // namespace

std::unique_ptr<Lab> labFor(const Scene& scene, const Host& host) {
  if (scene.isSweep()) return std::make_unique<SweepLab>(scene.settings, scene.name);
  return std::make_unique<SceneLab>(scene, host);
}

void Viewer::act(Action action) {
  if (awaitingAnswer_ && action != Action::Dismiss) return;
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
      afterAsking(Lab::Edits::OfSettings, [this] { done_ = true; });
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

void Viewer::afterAsking(Lab::Edits edits, std::function<void()> step) {
  if (lab_->hasUnsaved(edits)) {
    awaitingAnswer_ = std::move(step);
  } else {
    step();
  }
}

void Viewer::flip(std::string_view id) {
  for (const Control& control : lab_->controls()) {
    if (control.id == id) lab_->set(id, control.text == "true" ? "false" : "true");
  }
}

void Viewer::nextFigure() {
  const std::vector<Figure> figures = lab().figures();
  const auto next = std::ranges::upper_bound(figures, *lab().settings().figure);
  lab().edit(&Settings::figure, nameOf(next == figures.end() ? figures.front() : *next));
}

void Viewer::open(const std::string& name) {
  try {
    Scene scene = name.empty()
                      ? Scene{}
                      : openScene(name, [&](const std::filesystem::path& path, std::size_t most) {
                          return host_->read(path.string(), most);
                        });
    if (!scene.settings.theme.given) scene.settings.theme = lab().settings().theme;
    replaceLab(labFor(scene, *host_));
  } catch (const Error& error) {
    lab().setProblem(error.what());
  }
}

void Viewer::openFiles(const std::vector<std::string>& names) {
  if (names.empty()) return;
  afterAsking(Lab::Edits::OfBalls, [this, names] {
    try {
      const std::string& first = names.front();
      if (lowerCase(first).ends_with(".toml") || lowerCase(first).ends_with(".toml.txt")) {
        if (names.size() > 1)
          fail("{} is a scene, and one opens at a time; choose it alone", inQuotes(first));
        replaceLab(labFor(readScene(host_->read(first, limits::sceneBytes), first), *host_));
        return;
      }
      Settings settings = defaultSettings();
      settings.theme = lab().settings().theme;
      const TrackSource source{names, {}};
      MeasuredFiles work = measureThrough(*host_, source, settings);
      // Where a flag would settle the doubt, the lab opens, since it has a control for each.
      if (work.shots.empty() && work.errors.front().find(" --") == std::string::npos)
        throw Error(work.errors.front());
      replaceLab(std::make_unique<TrackLab>(source, std::move(work), settings, *host_));
    } catch (const Error& error) {
      lab().setProblem(error.what());
    }
  });
}

void Viewer::saveCsv() {
  save([&] {
    CsvText table;
    lab_->writeCsv(table);
    return host_->save("locus.csv", table.text);
  });
}

void Viewer::replaceLab(std::unique_ptr<Lab> lab) {
  lab_ = std::move(lab);
  protractor_.reset();
  gesture_ = Gesture::None;
}

void Viewer::copyCommand() {
  const std::optional<std::string> command = lab_->command();
  if (!command) {
    notice_ = "No command can say how the balls were edited: save the scene, and export that.";
    return;
  }
  host_->copy(*command + " -o locus.png");
  notice_ = "Copied: " + *command + " -o locus.png";
}

bool Viewer::saveScene() {
  return save([&] {
    const std::optional<Scene> scene = lab_->scene();
    if (!scene) fail("measured tracks are no scene");
    const std::string text = writeScene(*scene);
    if (text.size() > limits::sceneBytes)
      fail("so many single balls would make a file too large to open");
    std::string name = host_->save("locus.toml", text);
    lab_->markSaved();
    return name;
  });
}

void Viewer::savePicture(ImageFormat format) {
  const Appearance look = makeAppearance(lab_->settings());
  save([&] {
    return host_->savePicture(format, withProtractor(lab_->picture(look), look.theme),
                              {look.title, lab_->provenance()});
  });
}

bool Viewer::save(const std::function<std::string()>& write) {
  try {
    notice_ = "Saved " + write();
    return true;
  } catch (const Error& error) {
    notice_ = std::string("Not saved: ") + error.what();
    return false;
  }
}

Picture Viewer::withProtractor(Picture picture, ThemeName theme) const {
  if (!protractor_) return picture;
  return protractor_->drawnOver(std::move(picture), theme);
}

Layout Viewer::layout(ImageSize window) const {
  return layOut(window, lab().sideFigures().size(), controlsShown_);
}

const std::vector<Pane>& Viewer::compose(const Layout& layout) {
  Appearance look = makeAppearance(lab().settings());
  look.size = sizeOf(layout.main);
  if (layout.panel.width() > 0) look.caption = Caption::Hidden;  // The panel says the same.
  composeMain(look);
  panes_.front().area = layout.main;
  const std::vector<Figure> figures = lab().sideFigures();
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
  look.title.clear();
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

}  // namespace locus
