#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/viewer/controls.hpp"
#include "app/viewer/edit_history.hpp"
#include "app/viewer/host.hpp"
#include "app/viewer/lab.hpp"
#include "app/viewer/layout.hpp"
#include "app/viewer/protractor.hpp"
#include "core/scene/scene.hpp"

namespace locus {

class RecordingLab;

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
  ToggleAnswer,
  Pin,
  Undo,
  Redo,
  PreviousScene,
  NextScene,
  NextTextSize,
  ToggleFullScreen,
  SavePicture,
  SaveScene,
  CopyCommand,
  ToggleControls,
  ToggleHelp,
  Dismiss,
  Quit
};

/// With --screen build, a sweep gives way to two balls in a box. Refuses a screen that cannot show
/// the scene.
Scene forItsScreen(Scene scene);

/// Refuses an invalid scene.
std::unique_ptr<Lab> labFor(const Scene& given, Host& host);

/// A picture, and where in the window it goes.
struct Pane {
  Rect area;
  Picture picture;
};

enum class Pointer : std::uint8_t { Mouse, Finger };

/// How the page came to an address.
enum class Arrival : std::uint8_t { Link, History };

enum class Severity : std::uint8_t { Problem, Warning, Notice };

struct Message {
  Severity severity{};
  std::string text;
};

/// The whole state and behaviour of the window or the page, with neither of them in it. The
/// pointer's places are in the main picture's own units.
class Viewer {
public:
  /// `host` must outlive the viewer.
  Viewer(std::unique_ptr<Lab> lab, Host& host);

  /// The scenes to page through. "Start again" goes back to the first, which of several is shown.
  void setLecture(std::vector<Scene> scenes);
  /// Which scene of the lecture is shown. The others wait as they were left.
  [[nodiscard]] std::size_t place() const { return place_; }
  void turnTo(std::size_t place);
  [[nodiscard]] Figures sideFigures() const;

  [[nodiscard]] Lab& lab() { return *lab_; }
  [[nodiscard]] const Lab& lab() const { return *lab_; }

  /// Every control, in the order of their panels. They hold until anything is changed.
  [[nodiscard]] Controls controls();
  /// Changes a control by its id, with a value as it would be typed or with a slider's position.
  void set(std::string_view id, std::string_view text);
  void slide(std::string_view id, double position);
  /// What there is to tell the user, in the words of the controls.
  [[nodiscard]] std::vector<Message> messages();

  void act(Action action);
  /// Changes to a scene file or a built-in scene, or with no name to the sweep.
  void open(const std::string& name);
  /// The same for files that the user chose: one scene file, or any recordings and lab files.
  void openFiles(const std::vector<std::string>& names);
  void addRecordings(const LabWork& more);
  /// Shows what an address says. Refuses a bad scene before anything has changed.
  void show(const Scene& original, const Scene& shown, Arrival arrival);

  void showScreen(ScreenName screen);
  void changeLanguage(std::string_view code);
  /// What the main figure is of, and then what it shows just now.
  [[nodiscard]] std::string description() const;

  /// The scene's note, or if it has no words of its own, what to try.
  [[nodiscard]] std::string note() const;
  /// A scene with edits that it displaces stays in the document.
  void replaceLab(std::unique_ptr<Lab> lab);
  [[nodiscard]] EditHistory& history() { return history_; }

  /// The text to store, if the document has changed since the last.
  std::optional<std::string> takeAutosave();
  /// Takes up stored work, or what another window has stored since. The lab on screen stays.
  void resume(const std::string& text, const std::string& name);
  /// Says where the stored work is, if that is not on screen.
  void tellOfEarlierWork();
  void tellThatNothingIsKept() {
    tell(
        tr("Your work cannot be kept here, since storage is full or not allowed. Save it to a file "
           "before you leave."));
  }
  void tell(std::string notice) { notice_ = std::move(notice); }

  /// Lets wall-clock time pass. Returns whether the picture changed.
  bool advance(double seconds);

  /// Builds the main pane and then those beside it. The pointer acts on what was last composed.
  const std::vector<Pane>& compose(const Layout& layout);
  /// The two halves of `compose`, for a host that lays out its own pictures.
  const Picture& composeMain(const Appearance& look);
  [[nodiscard]] Picture sidePicture(const Figure* figure, Appearance look) const;

  void press(Vec2 place, Pointer pointer = Pointer::Mouse);
  void drag(Vec2 place);
  void release();
  void cancelDrag();
  void zoomAt(Vec2 place, double factor);

  [[nodiscard]] Layout layout(ImageSize window) const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::optional<std::string> commandToCopy() const;
  [[nodiscard]] const std::optional<Protractor>& protractor() const { return protractor_; }
  [[nodiscard]] bool helpShown() const { return helpShown_; }
  [[nodiscard]] bool done() const { return done_; }

private:
  enum class Gesture : std::uint8_t { None, Pan, Protractor, Lab };

  [[nodiscard]] Controls ownControls();
  /// What a button does that stands for a key.
  [[nodiscard]] std::function<void()> acting(Action action) {
    return [this, action] { act(action); };
  }
  void addScreenControls(Controls& controls);
  [[nodiscard]] std::unique_ptr<Lab> freshLab(ScreenName screen) const;
  void addTools(Controls& controls);
  void addFileControls(Controls& all);
  void addHomeworkControls(Controls& controls);
  /// Whether a teacher's choice of controls, if there is one, includes this.
  [[nodiscard]] bool isOffered(const Control& control) const;
  [[nodiscard]] bool isOffered(Action action);
  void change(std::string_view id, std::string_view text, std::string_view gesture);
  /// Makes a change to the lab that can be undone, and shows what the lab says of it.
  void edit(std::string_view gesture, const std::function<void()>& change);
  void noteChanges(Document before, std::string_view gesture);
  void setLab(std::unique_ptr<Lab> lab);
  /// Adds a new lab to the document, and shows it.
  void enter(std::unique_ptr<Lab> lab);
  /// Throws Error, and changes nothing, if it cannot be shown.
  void showDocument(Document next);
  bool returnToScene(const std::function<bool(const EditedScene&)>& isWanted);
  void stepThroughHistory(Direction direction);
  void startAgain();
  RecordingLab& showMeasure();
  void perform(Action action);
  void addSceneList(Controls& controls);
  void addStartAgain(Controls& controls, Panel panel);
  void addUndo(Controls& controls, Panel panel);
  void nextTextSize();
  void saveSceneAs(std::string name);
  void saveWorksheet();
  void saveClassSheets(const std::string& roster);
  void saveBank(const std::string& name);
  [[nodiscard]] std::string sceneText() const;
  void addQuestion(Controls& controls);
  void dismiss();
  void saveCsv();
  void flip(std::string_view id);
  void nextFigure();
  void copyCommand();
  void saveScene();
  void savePicture(ImageFormat format);
  void save(const std::function<std::string()>& write);
  [[nodiscard]] Picture withProtractor(Picture picture, ThemeName theme) const;
  [[nodiscard]] std::optional<Viewport> viewport() const;
  [[nodiscard]] Camera camera() const;

  Host* host_;
  Document document_;
  std::unique_ptr<Lab> lab_;  ///< It shows one part of the document, and stores each edit there.
  EditHistory history_;
  std::string autosave_;      ///< As it was last stored or resumed.
  std::string autosavedLab_;  ///< Its recordings alone.
  bool mayDifferFromAutosave_ = false;
  std::vector<Scene> lecture_;
  std::size_t place_ = 0;
  WorksheetOptions worksheet_;
  bool awaitsRoster_ = false;  ///< Whether the file that is being chosen is a class list.
  std::vector<Pane> panes_;
  std::optional<Protractor> protractor_;
  Gesture gesture_ = Gesture::None;
  Vec2 lastPlace_;
  bool dragging_ = false;  ///< Whether the pointer that is down has moved more than by a slip.
  double slack_ = 0;       ///< How near the pointer that is down must come to a thing, in points.
  std::string notice_;     ///< The outcome of the last save or copy.
  /// What cannot be undone waits for the user to agree.
  struct Confirmation {
    std::string question;
    std::string id;  ///< Of the button that agrees, as is the label.
    std::string_view label;
    std::function<void()> proceed;
  };
  std::optional<Confirmation> awaitingAnswer_;
  bool controlsShown_ = true;
  bool helpShown_ = false;
  bool done_ = false;
};

}  // namespace locus
