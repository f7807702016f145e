#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/viewer/layout.hpp"
#include "app/viewer/protractor.hpp"
#include "app/viewer/scene_lab.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "app/viewer/track_lab.hpp"
#include "core/output/image_format.hpp"

namespace locus {

enum class Action : std::uint8_t {
  TogglePlay,
  StepBack,
  StepForward,
  Restart,
  ToggleMode,
  Reverse,
  NextFigure,
  ZoomIn,
  ZoomOut,
  Fit,
  ToggleProtractor,
  SavePicture,
  SaveScene,
  CopyCommand,
  ToggleControls,
  ToggleHelp,
  Quit
};

using AnyLab = std::variant<SweepLab, SceneLab, TrackLab>;

AnyLab labFor(const Scene& scene);

/// A picture, and where in the window it goes.
struct Pane {
  Rect area;
  Picture picture;
};

/// The window's whole state and behaviour, with no window: the pointer's places are in the main
/// pane's points.
class Viewer {
public:
  /// Saved files go to `folder`.
  explicit Viewer(AnyLab lab, std::filesystem::path folder = {});

  [[nodiscard]] Lab& lab();
  [[nodiscard]] const Lab& lab() const;
  [[nodiscard]] AnyLab& anyLab() { return lab_; }

  void act(Action action);
  void savePicture(ImageFormat format);
  /// Changes to a scene file or built-in scene, or with no name to the classic sweep.
  void open(const std::string& name);

  /// Returns whether the picture changed.
  bool advance(double seconds) { return lab().advance(seconds); }

  /// Builds the main pane and then those beside it. The pointer acts on what was last composed.
  const std::vector<Pane>& compose(const Layout& layout);

  void press(Vec2 place);
  void drag(Vec2 place);
  void release();
  void zoomAt(Vec2 place, double factor);

  [[nodiscard]] Layout layout(ImageSize window) const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] const std::optional<Protractor>& protractor() const { return protractor_; }
  /// The outcome of the last save or copy.
  [[nodiscard]] const std::string& notice() const { return notice_; }
  [[nodiscard]] bool helpShown() const { return helpShown_; }
  [[nodiscard]] bool done() const { return done_; }

  /// Text that is waiting to go to the clipboard.
  std::optional<std::string> takeClipboard();

private:
  enum class Gesture : std::uint8_t { None, Pan, Protractor, Lab };

  [[nodiscard]] Picture withProtractor(Picture picture, ThemeName theme) const;
  [[nodiscard]] std::optional<Viewport> viewport() const;
  [[nodiscard]] Camera camera() const;
  void actOnSweep(Action action);
  void saveScene();
  void nextFigure();
  void save(const std::string& name, const std::string& bytes);

  AnyLab lab_;
  std::filesystem::path folder_;
  std::vector<Pane> panes_;
  std::optional<Protractor> protractor_;
  Gesture gesture_ = Gesture::None;
  Vec2 lastPlace_;
  std::string notice_;
  std::optional<std::string> clipboard_;
  bool controlsShown_ = true;
  bool helpShown_ = false;
  bool done_ = false;
};

}  // namespace locus
