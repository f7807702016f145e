#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/viewer/controls.hpp"
#include "app/viewer/edit_history.hpp"
#include "core/base/error.hpp"
#include "core/base/text_sink.hpp"
#include "core/picture/picture.hpp"
#include "core/scene/scene.hpp"

namespace locus {

enum class Direction : std::int8_t { Back = -1, Forward = 1 };

/// What the window or the page shows and the user changes: one kind of scene with its settings. The
/// user's draft of the settings may be invalid; the picture then stays with the last good ones.
class Lab {
public:
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;
  Lab(Lab&&) = delete;
  Lab& operator=(Lab&&) = delete;
  virtual ~Lab() = default;

  /// The lab's own controls, and one for each setting that it offers. They hold until it changes.
  [[nodiscard]] Controls controls();
  /// Changes a control by its id. A value that is refused becomes the problem.
  void set(std::string_view id, std::string_view text);

  [[nodiscard]] const Settings& draft() const { return draft_; }
  [[nodiscard]] const Settings& settings() const { return good_; }
  [[nodiscard]] const Settings& initial() const { return initial_; }
  /// Why the last change was refused, or else why the draft cannot be shown; empty if neither.
  [[nodiscard]] const std::string& problem() const {
    return refusal_.empty() ? draftProblem_ : refusal_;
  }
  void setProblem(std::string problem) { refusal_ = std::move(problem); }
  [[nodiscard]] virtual Warnings warnings() const { return warnings_; }
  /// Whether a many-ball scene was changed since it was last saved.
  [[nodiscard]] virtual bool hasUnsaved() const { return false; }

  /// Runs `change`, and if that edits the scene, makes it a step to undo. See EditHistory for
  /// `gesture`.
  void undoably(std::string_view gesture, const std::function<void()>& change);
  [[nodiscard]] EditHistory& history() { return history_; }
  /// Back undoes an edit, and forward does it again.
  void stepThroughHistory(Direction direction);

  /// Hides or shows all that follows the hit.
  void setAnswerHidden(bool hidden);
  virtual void markSaved() {}
  /// A scene that one of the lab's controls has asked to be opened in its place.
  virtual std::optional<Scene> takeSceneToOpen() { return std::nullopt; }

  /// Returns whether anything was selected.
  virtual bool deselect() { return false; }

  /// Sets a value as if it were typed after its flag. No text, or "auto", gives the default.
  void edit(const Field& field, std::string_view text);
  void moveCamera(const Camera& camera);
  virtual void reset();

  [[nodiscard]] bool playing() const { return playing_; }
  virtual void setPlaying(bool playing) { playing_ = playing; }

  /// Lets wall-clock time pass. Returns whether the picture changed.
  virtual bool advance(double seconds) = 0;
  virtual void step(Direction direction) = 0;
  virtual void restart() = 0;

  [[nodiscard]] virtual Picture picture(const Appearance& look) const = 0;
  /// The figures that can take the main place, and those that stand beside it now.
  [[nodiscard]] virtual std::vector<Figure> figures() const = 0;
  [[nodiscard]] virtual std::vector<Figure> sideFigures() const { return {}; }

  /// Takes hold of whatever lies within `slack` of a point in the scene, if anything does.
  virtual bool grab(Vec2 /*point*/, double /*slack*/) { return false; }
  virtual void drag(Vec2 /*point*/) {}
  virtual void release() {}

  /// Of the scene or file; empty for the classic sweep.
  [[nodiscard]] virtual std::string name() const { return {}; }
  /// A few words for the window's title.
  [[nodiscard]] virtual std::string status() const = 0;
  /// The result and the settings in sentences, for those who cannot see the picture.
  [[nodiscard]] virtual std::string description() const = 0;

  /// The settings with which a lab opens on the present picture, or goes on playing.
  [[nodiscard]] virtual Settings shownSettings() const { return good_; }

  /// The numbers behind the picture, as the commands write them.
  virtual void writeCsv(TextSink& out) const = 0;

  /// The command that exports the present picture, without its -o; nothing after edits that no flag
  /// can express.
  [[nodiscard]] virtual std::optional<std::string> command() const = 0;
  /// What a saved scene file holds; nothing if there is no scene to save.
  [[nodiscard]] virtual std::optional<Scene> scene() const = 0;
  /// The settings for a saved picture's metadata.
  [[nodiscard]] virtual std::string provenance() const = 0;

protected:
  explicit Lab(const Settings& settings) : initial_(settings), draft_(settings), good_(settings) {}

  /// Whether a setting gets a control from the settings table, and whether that is enabled.
  [[nodiscard]] virtual bool offers(const SettingSpec& spec) const = 0;
  [[nodiscard]] virtual bool enables(const SettingSpec& spec) const;
  /// The settings with what was left to be derived filled in, as it would be if none were given.
  [[nodiscard]] virtual Settings derivedSettings() const { return good_; }
  /// The ends of a setting's slider, if it has one. `middle` is its value at the start.
  [[nodiscard]] virtual std::optional<SliderRange> sliderRange(const SettingSpec& spec,
                                                               double middle) const;

  /// Adds the controls that are no settings.
  virtual void addOwnControls(Controls& controls) = 0;

  /// Rebuilds the physics, or throws Error and changes nothing.
  virtual Warnings adopt(const Settings& settings) = 0;

  /// Changes the other settings that go with an edit of `field`, before the draft is tried.
  virtual void followEdit(const Field& /*field*/, Settings& /*draft*/) const {}
  /// Shows an earlier scene, but for its settings, which `adopt` gets afterwards.
  virtual void restore(const Scene& /*scene*/) {}
  /// Moves to the time that an earlier scene was showing.
  virtual void restoreTime(double /*time*/) {}
  void noteEdit() { ++edits_; }
  /// Makes the stiffness automatic, and says so.
  void stiffen();

  /// Adopts the draft if it is valid, and otherwise notes why not.
  void tryDraft();
  void setWarnings(Warnings warnings) { warnings_ = std::move(warnings); }

private:
  [[nodiscard]] Control controlFor(const SettingSpec& spec, const Settings& derived);

  [[nodiscard]] std::optional<Scene> snapshot() const;
  void take(Settings settings);

  EditHistory history_;
  std::size_t edits_ = 0;  ///< How many there have been, which shows whether a change was one.
  bool draftIsTooSoft_ = false;
  Settings initial_;
  Settings draft_;
  Settings good_;
  std::string draftProblem_;
  std::string refusal_;
  Warnings warnings_;
  bool playing_ = true;
};

}  // namespace locus
