// The document behind the lab on screen: changing screens and scenes, undo, and the autosave.

#include "app/viewer/viewer.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// Beyond this many, the scene that was left longest ago is dropped.
constexpr std::size_t mostEditedScenes = 40;

/// What was chosen for the room or the reader, and so holds on every screen.
constexpr std::array<Field, 2> ofEveryScreen{&Settings::theme, &Settings::textSize};

bool showsScene(ScreenName screen) {
  return screen == ScreenName::Sweep || screen == ScreenName::Build;
}

/// Drops the scenes that nothing would miss.
void prune(std::vector<EditedScene>& scenes) {
  std::vector<EditedScene> kept;
  for (const EditedScene& scene : scenes) {
    const auto isSame = [&](const EditedScene& other) {
      return other.original->name == scene.original->name &&
             differsOnlyInView(*other.chosen, *scene.chosen);
    };
    if (scene.slide || !contains(kept, scene.screen(), &EditedScene::screen) ||
        (scene.hasEdits() && kept.size() < mostEditedScenes && std::ranges::none_of(kept, isSame)))
      kept.push_back(scene);
  }
  scenes = std::move(kept);
}

}  // namespace

Viewer::Viewer(std::unique_ptr<Lab> lab, Host& host) : host_(&host), lecture_{lab->original()} {
  enter(std::move(lab));
}

void Viewer::edit(std::string_view gesture, const std::function<void()>& change) {
  lab_->store(document_);
  Document before = document_;
  lab_->setProblem("");
  try {
    change();
  } catch (const Error& error) {
    lab_->setProblem(error.what());
  }
  noteChanges(std::move(before), gesture);
}

void Viewer::noteChanges(Document before, std::string_view gesture) {
  if (std::string notice = lab_->takeNotice(); !notice.empty()) notice_ = std::move(notice);
  if (lab_->takeEdited()) history_.note(std::move(before), gesture);
  lab_->store(document_);
  mayDifferFromAutosave_ = true;
}

bool Viewer::advance(double seconds) {
  const bool wasWaiting = lab_->isWaiting();
  const bool moved = lab_->advance(seconds);
  if (lab_->isEdited() || (moved && wasWaiting)) noteChanges(document_, "");
  return moved;
}

void Viewer::setLab(std::unique_ptr<Lab> lab) {
  if (const Setting<std::string>& language = lab->settings().language; language.given) {
    setLanguage(*language);
    lab->refresh();
  }
  lab_ = std::move(lab);
  lab_->store(document_);
  protractor_.reset();
  gesture_ = Gesture::None;
  mayDifferFromAutosave_ = true;
}

void Viewer::enter(std::unique_ptr<Lab> lab) {
  if (lab_) lab_->store(document_);
  if (showsScene(lab->screen())) {
    const auto original = std::make_shared<const Scene>(lab->original());
    const Scene& slide = lecture_[place_];
    EditedScene added{original, original};
    if (lecture_.size() > 1 && slide.name == original->name && differsOnlyInView(slide, *original))
      added.slide = place_;
    for (EditedScene& scene : document_.scenes) {
      if (scene.slide == added.slide) scene.slide.reset();
    }
    document_.scenes.insert(document_.scenes.begin(), added);
  } else {
    // Aim's shots and the recordings stay, under the new lab's settings.
    LabWork work = *document_.lab;
    if (lab->screen() == ScreenName::Aim) document_.aim = lab->chosen().settings;
    if (lab->screen() == ScreenName::Measure)
      work.settings = withKeptSettings(work.settings, lab->chosen().settings);
    document_.lab = std::make_shared<const LabWork>(std::move(work));
    lab->load(document_);
  }
  setLab(std::move(lab));
  prune(document_.scenes);
}

void Viewer::replaceLab(std::unique_ptr<Lab> lab) {
  edit("", [&] {
    enter(std::move(lab));
    lab_->noteEdit();
  });
}

void Viewer::showDocument(Document next) {
  const EditedScene* scene = showsScene(next.screen) ? &next.scenes.front() : nullptr;
  if (next.screen == lab_->screen() &&
      (scene == nullptr || scene->original == document_.scenes.front().original)) {
    lab_->load(next);
    document_ = std::move(next);
    lab_->store(document_);
    return;
  }
  Settings view = scene != nullptr                 ? scene->chosen->settings
                  : next.screen == ScreenName::Aim ? next.aim
                                                   : next.lab->settings;
  if (scene == nullptr) view.screen.set(next.screen);
  for (const Field& field : ofEveryScreen) copySettings({field}, lab_->settings(), view);
  unset(view, {&Settings::language});  // The reader may have chosen another meanwhile.
  std::unique_ptr<Lab> lab =
      labFor(scene != nullptr ? *scene->original : Scene{.settings = view}, *host_);
  lab->adoptView(view);
  lab->load(next);
  if (scene != nullptr) lab->setPlaying(scene->isPlaying);
  lab->takeEdited();
  document_ = std::move(next);
  setLab(std::move(lab));
}

bool Viewer::returnToScene(const std::function<bool(const EditedScene&)>& isWanted) {
  lab_->store(document_);
  Document next = document_;
  const auto found = std::ranges::find_if(next.scenes, isWanted);
  if (found == next.scenes.end()) return false;
  next.screen = found->screen();
  std::rotate(next.scenes.begin(), found, found + 1);
  showDocument(std::move(next));
  return true;
}

void Viewer::showScreen(ScreenName screen) {
  if (screen == lab_->screen()) return;
  lab_->store(document_);
  if (!showsScene(screen)) {
    Document next = document_;
    next.screen = screen;
    showDocument(std::move(next));
  } else if (!returnToScene([=](const EditedScene& scene) { return scene.screen() == screen; })) {
    enter(freshLab(screen));
  }
}

void Viewer::show(const Scene& original, const Scene& shown, Arrival arrival) {
  std::unique_ptr<Lab> lab = labFor(original, *host_);
  lab->show(shown);  // It refuses a bad scene before anything has changed.
  const auto isIt = [&](const EditedScene& scene) {
    return scene.original->name == original.name && differsOnlyInView(*scene.original, original);
  };
  edit("", [&] {
    const bool movesScreen = lab->screen() != lab_->screen();
    // A step through the browser's history replaces the edits, as undo does. A link never does.
    if (const auto found = std::ranges::find_if(document_.scenes, isIt);
        arrival == Arrival::History && showsScene(lab->screen()) &&
        found != document_.scenes.end()) {
      lab_->store(document_);
      found->chosen = std::make_shared<const Scene>(lab->chosen());
    }
    if (movesScreen) lab->takeEdited();
    enter(std::move(lab));
  });
}

void Viewer::turnTo(std::size_t place) {
  if (lecture_.size() == 1 && place != 0)
    notice_ =
        tr("There is only this scene. To page through several, name them all, as in: locus view "
           "protons alpha");
  if (place == place_ || place >= lecture_.size()) return;
  lab_->cancelDrag();
  const Settings before = lab_->settings();
  const Settings atStart = lab_->original().settings;
  place_ = place;
  if (!returnToScene([=](const EditedScene& scene) { return scene.slide == place; }))
    enter(labFor(lecture_[place], *host_));
  // What was chosen for the room holds for the whole lecture, and otherwise each scene has its own.
  for (const Field& field : ofEveryScreen) {
    const std::optional<std::string> now = givenText(before, specOf(field));
    const std::optional<std::string> own = givenText(lecture_[place].settings, specOf(field));
    const bool holds =
        now != givenText(atStart, specOf(field)) || (field == Field(&Settings::textSize) && !own);
    lab_->edit(field, (holds ? now : own).value_or(""));
  }
}

void Viewer::setLecture(std::vector<Scene> scenes) {
  lecture_ = std::move(scenes);
  place_ = 0;
  if (lecture_.size() > 1) enter(labFor(lecture_.front(), *host_));
}

void Viewer::stepThroughHistory(Direction direction) {
  const bool back = direction == Direction::Back;
  if (!(back ? history_.canUndo() : history_.canRedo())) return;
  lab_->store(document_);
  showDocument(back ? history_.undo(document_) : history_.redo(document_));
  lab_->takeEdited();
}

void Viewer::startAgain() {
  std::unique_ptr<Lab> lab = labFor(lecture_.front(), *host_);
  host_->videos().stop();
  lab_.reset();
  document_ = {};
  history_ = {};
  place_ = 0;
  enter(std::move(lab));
}

std::optional<std::string> Viewer::takeAutosave() {
  if (!std::exchange(mayDifferFromAutosave_, false)) return std::nullopt;
  lab_->store(document_);
  std::string text = writeAutosave(document_);
  if (text == autosave_) return std::nullopt;
  autosavedLab_ = writeLabFile(*document_.lab);
  return autosave_ = std::move(text);
}

void Viewer::resume(const std::string& text, const std::string& name) {
  const bool isFirst = autosave_.empty();
  lab_->store(document_);
  try {
    Document next = readLabFile(text, name);
    // A limit on the controls was for the command that set it.
    for (EditedScene& scene : next.scenes) {
      Scene chosen = *scene.chosen;
      if (!lecture_.front().settings.controls.given) unset(chosen.settings, {&Settings::controls});
      scene.chosen = std::make_shared<const Scene>(std::move(chosen));
    }
    // The lab on screen stays, and the recordings keep their videos if nobody has changed them.
    next.screen = document_.screen;
    if (next.screen == ScreenName::Aim) next.aim = document_.aim;
    for (std::size_t i = document_.scenes.size(); i-- > 0;) {
      if (document_.scenes[i].slide || (i == 0 && showsScene(next.screen)))
        next.scenes.insert(next.scenes.begin(), document_.scenes[i]);
    }
    prune(next.scenes);
    LabWork work = writeLabFile(*next.lab) == autosavedLab_ ? *document_.lab : *next.lab;
    if (Settings own = document_.lab->settings; isFirst) {
      work.settings = withKeptSettings(work.settings, own);
    } else {
      copySettings(fieldsWhere(std::not_fn(isKeptInLabFile)), own, work.settings);
    }
    next.lab = std::make_shared<const LabWork>(std::move(work));
    autosavedLab_ = writeLabFile(*next.lab);
    if (!showsScene(next.screen)) lab_->load(next);
    document_ = std::move(next);
    autosave_ = text;
  } catch (const Error& error) {
    // The next autosave would replace it, so it becomes a file of its own.
    std::string problem = error.what();
    save([&] { return host_->save("unread-autosave.toml", text); });
    notice_ = tr("Your earlier work could not be opened: {reason}.", problem) + " " + notice_;
    mayDifferFromAutosave_ = true;
  }
}

void Viewer::tellOfEarlierWork() {
  if (!document_.lab->recordings.empty() && lab_->screen() != ScreenName::Measure) {
    notice_ = tr("Your recordings are kept under “Measure”.");
  } else if (showsScene(lab_->screen()) &&
             std::any_of(document_.scenes.begin() + 1, document_.scenes.end(),
                         [&](const EditedScene& scene) {
                           return scene.hasEdits() && scene.original->name == lab_->original().name;
                         })) {
    notice_ = tr("Your edits are kept in the list under “Scene”.");
  }
}

}  // namespace locus
