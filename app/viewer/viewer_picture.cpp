// The viewer's pictures, and what the pointer does in the main one.

#include "app/viewer/viewer.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"

namespace locus {
namespace {

/// How near the pointer must come to a thing, in points.
constexpr double mouseSlack = 10;
constexpr double fingerSlack = 24;
/// A pointer that moves less than this fraction of its slack has only slipped during a click.
constexpr double slipFraction = 0.4;

}  // namespace

Figures Viewer::sideFigures() const {
  return allows(lab().settings(), &Settings::figure) && !lab().isSimple() ? lab().sideFigures()
                                                                          : Figures{};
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
  if (layout.panel.width() > 0 && !lab().isSimple()) look.note = note();
  composeMain(look);
  panes_.front().area = layout.main;
  const Figures figures = sideFigures();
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

Picture Viewer::sidePicture(const Figure* figure, Appearance look) const {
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
  dragging_ = false;
  if (protractor_ && protractor_->grab(snapped(panes_.front().picture, point, slack), slack)) {
    gesture_ = Gesture::Protractor;
  } else {
    // One finger on the background scrolls the page, unless the picture has been enlarged.
    const bool pans = !lab().isSimple() && (pointer == Pointer::Mouse || camera().zoom > 1);
    gesture_ = pans ? Gesture::Pan : Gesture::None;
    edit("drag", [&] {
      if (lab().grab(point, slack / 2)) gesture_ = Gesture::Lab;
    });
  }
}

void Viewer::drag(Vec2 place) {
  const std::optional<Viewport> view = viewport();
  dragging_ = dragging_ || length(place - lastPlace_) > slipFraction * slack_;
  if (!view || !dragging_ || place == lastPlace_) return;
  const Vec2 point = view->toScene(place);
  const double slack = slack_ / view->scale;
  if (gesture_ == Gesture::Lab) edit("drag", [&] { lab().drag(point); });
  if (gesture_ == Gesture::Protractor && protractor_) {
    protractor_->moveHeld(snapped(panes_.front().picture, point, slack));
  }
  if (gesture_ == Gesture::Pan) {
    lab().moveCamera({camera().zoom, camera().pan + view->toScene(lastPlace_) - point});
  }
  lastPlace_ = place;
}

void Viewer::release() {
  history_.endGesture();
  if (std::exchange(gesture_, Gesture::None) != Gesture::Lab) return;
  notice_.clear();
  edit("", [this] { lab().release(); });
}

void Viewer::cancelDrag() {
  if (std::exchange(gesture_, Gesture::None) == Gesture::Lab) lab().cancelDrag();
  release();
}

void Viewer::zoomAt(Vec2 place, double factor) {
  const std::optional<Viewport> view = viewport();
  if (!view || lab().isSimple()) return;
  const Camera before = camera();
  lab().moveCamera({before.zoom * factor, before.pan});
  // The point under the pointer stays there.
  const double zoom = camera().zoom;
  const double kept = before.zoom / zoom;
  lab().moveCamera({zoom, before.pan * kept + (view->toScene(place) - view->focus) * (1 - kept)});
}

std::string Viewer::note() const {
  const Settings& settings = lab().settings();
  const bool hasOwnWords =
      lab().screen() == ScreenName::Aim || settings.note.given ||
      (!lab().isSimple() && (settings.question.given || settings.controls.given));
  return hasOwnWords ? tr(makeAppearance(settings).note) : lab().prompt();
}

std::string Viewer::description() const {
  return (lab().isSimple() ? "" : tr(lab().figure().description) + " ") + lab().description();
}

}  // namespace locus
