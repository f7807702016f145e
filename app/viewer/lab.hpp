#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/viewer/controls.hpp"
#include "core/base/error.hpp"
#include "core/base/text_sink.hpp"
#include "core/picture/picture.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/lab/document.hpp"

namespace locus {

enum class Direction : std::int8_t { Back = -1, Forward = 1 };

/// What the window or the page shows and the user changes: one kind of scene with its settings. A
/// change that cannot be simulated is refused whole, so the controls always agree with the picture.
class Lab {
public:
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;
  virtual ~Lab() = default;

  /// The lab's own controls, and one for each setting that it offers. They hold until it changes.
  [[nodiscard]] Controls controls();
  /// Changes a control by its id. Throws Error for a value that is refused.
  void set(std::string_view id, std::string_view text);

  /// The scene as it was opened, which Reset goes back to.
  [[nodiscard]] const Scene& original() const { return original_; }
  /// The scene with all that the user has chosen, even settings that have no meaning just now.
  [[nodiscard]] const Scene& chosen() const { return chosen_; }
  /// The settings that are in force.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// Shows another state of the same kind of scene, paused if its settings name a shot or a time.
  /// Throws Error, and changes nothing, if it cannot be simulated.
  void show(const Scene& scene);
  virtual void reset();

  /// Why the last change was refused; empty if it was not.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  void setProblem(std::string problem) { problem_ = std::move(problem); }
  /// What the last edit did that the user may not expect. It is given once.
  std::string takeNotice() { return std::exchange(notice_, {}); }
  [[nodiscard]] virtual Warnings warnings() const;

  /// Writes its part of the document. By default that is the first scene.
  virtual void store(Document& document) const;
  /// Shows its part of the document, and keeps its own view.
  virtual void load(const Document& document);
  /// An edit is a step to undo.
  void noteEdit() { isEdited_ = true; }
  [[nodiscard]] bool isEdited() const { return isEdited_; }
  bool takeEdited() { return std::exchange(isEdited_, false); }

  /// Hides or shows all that follows the hit.
  void setAnswerHidden(bool hidden);
  /// Returns whether anything was selected.
  virtual bool deselect() { return false; }

  /// Sets a value as if it were typed after its flag. No text, or "auto", gives the default.
  /// Throws Error for a value that is refused.
  void edit(const Field& field, std::string_view text);
  /// Takes the settings that change only the view.
  void adoptView(const Settings& from);
  /// Writes its warnings anew, in the current language.
  void refresh();
  void moveCamera(const Camera& camera);

  /// Which shot and which moment are on screen.
  [[nodiscard]] virtual Cursor cursor() const { return {}; }

  [[nodiscard]] virtual bool canPlay() const { return true; }
  [[nodiscard]] bool playing() const { return playing_; }
  virtual void setPlaying(bool playing) { playing_ = playing; }

  /// Lets wall-clock time pass. Returns whether the picture changed.
  virtual bool advance(double seconds) = 0;
  /// Whether `advance` must go on being called, because something is being read in the background.
  [[nodiscard]] virtual bool isWaiting() const { return false; }
  virtual void step(Direction direction) = 0;
  virtual void restart() = 0;

  [[nodiscard]] virtual Picture picture(const Appearance& look) const = 0;
  [[nodiscard]] virtual Subject subject() const = 0;
  [[nodiscard]] virtual ScreenName screen() const {
    return subject() == Subject::Run ? ScreenName::Build : ScreenName::Sweep;
  }
  /// Whether it has only its own picture and controls, and none of the viewer's tools.
  [[nodiscard]] virtual bool isSimple() const { return false; }
  [[nodiscard]] const Figure& figure() const { return figureIn(settings_); }
  /// The figures that stand beside the main one. By default they are all the others.
  [[nodiscard]] virtual Figures sideFigures() const;

  /// Takes hold of whatever lies within `slack` of a point in the scene, if anything does.
  virtual bool grab(Vec2 /*point*/, double /*slack*/) { return false; }
  virtual void drag(Vec2 /*point*/) {}
  virtual void release() {}
  /// Lets go without the act that a release would start, as when a second finger comes down.
  virtual void cancelDrag() { release(); }

  /// Of the scene or file; empty for the classic sweep.
  [[nodiscard]] std::string name() const { return chosen_.name; }
  /// A few words for the window's title.
  [[nodiscard]] virtual std::string status() const = 0;
  /// What to try next, in a sentence or two; it may be empty.
  [[nodiscard]] virtual std::string prompt() const { return ""; }
  /// The result and the settings in sentences, for those who cannot see the picture.
  [[nodiscard]] virtual std::string description() const = 0;

  /// The settings with which a lab opens on the present picture, or goes on playing.
  [[nodiscard]] virtual Settings shownSettings() const { return chosen_.settings; }

  /// The numbers behind the picture, as the commands write them.
  virtual void writeCsv(TextSink& out) const = 0;

  /// The command that exports the present picture, without its -o; nothing after edits that no flag
  /// can express.
  [[nodiscard]] virtual std::optional<std::string> command() const = 0;
  /// What a saved scene file holds; nothing if there is no scene to save.
  [[nodiscard]] virtual std::optional<Scene> scene() const;
  /// The settings for a saved picture's metadata.
  [[nodiscard]] virtual std::string provenance() const = 0;

protected:
  /// The lab's own constructor must call `open`.
  explicit Lab(const Scene& scene) : original_(scene) {}
  /// Unlike `show`, it refuses settings that have no meaning, since they came from flags or a file.
  void open();

  /// Whether a setting gets a control from the settings table.
  [[nodiscard]] virtual bool offers(const SettingSpec& spec) const = 0;
  [[nodiscard]] virtual Effect effectOf(const SettingSpec& spec) const { return spec.effect; }
  /// In which a control shows its number, and takes one that is typed with no unit.
  [[nodiscard]] virtual ShownUnit unitOf(Dimension dimension) const;
  /// The settings with what was left to be derived filled in, as it would be if none were given.
  [[nodiscard]] virtual Settings derivedSettings() const { return settings_; }
  /// The ends of a setting's slider, if it has one. `middle` is its value at the start.
  [[nodiscard]] virtual std::optional<SliderRange> sliderRange(const SettingSpec& spec,
                                                               double middle) const;

  /// Adds the controls that are no settings.
  virtual void addOwnControls(Controls& controls) = 0;

  /// Rebuilds the physics, or throws Error and changes nothing.
  virtual Warnings adopt(const Scene& scene) = 0;
  /// Pauses on the shot or the time that the settings name, if they name one.
  virtual void pointAt(const Settings& /*settings*/) {}
  virtual void moveTo(const Cursor& /*cursor*/) {}

  /// Changes the other settings that go with an edit of `field`, before they are tried.
  virtual void followEdit(const Field& /*field*/, Settings& /*edited*/) const {}
  /// Makes an edited scene the chosen one, or throws Error and changes nothing.
  void take(Scene scene);
  /// The same, for a change that is no step to undo.
  void apply(Scene scene);
  [[nodiscard]] Settings withOwnView(Settings settings) const;
  /// The same, with an automatic stiffness, and says so.
  void takeStiffer(Scene scene);
  void setNotice(std::string notice) { notice_ = std::move(notice); }

private:
  [[nodiscard]] Control controlFor(const SettingSpec& spec, const Settings& derived);
  void keep(Scene scene);
  [[nodiscard]] std::vector<Field> viewFields() const;
  /// Whether an edit has left a given setting without a meaning.
  [[nodiscard]] bool isSetAside(const SettingSpec& spec) const;

  Scene original_;
  Scene chosen_;
  Settings settings_;
  bool isEdited_ = false;
  std::string problem_;
  std::string notice_;
  Warnings warnings_;
  bool playing_ = true;
};

}  // namespace locus
