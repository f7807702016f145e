// The four screens, and the lab that each one shows.

#include "app/viewer/aim_lab.hpp"
#include "app/viewer/recording_lab.hpp"
#include "app/viewer/scene_lab.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/choice.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/video/simulated_film.hpp"

namespace locus {
namespace {

/// Two balls in a box, to build a scene from. With a time, it opens paused.
constexpr std::string_view startingScene = R"(
contact = "rigid"
time = 0
box = { min = [0, 0], max = [16, 9] }

[[ball]]
position = [3, 5]
velocity = [3, 0]
radius = 0.5

[[ball]]
position = [8, 4.5]
radius = 0.5
)";

}  // namespace

Scene forItsScreen(Scene scene) {
  if (scene.isSweep()) scene.settings = withCutAsOffset(scene.settings);
  const std::optional<ScreenName> screen = scene.settings.screen.value;
  if (screen == ScreenName::Build && scene.isSweep()) {
    Scene built = readScene(startingScene, std::string(translatable("new scene")));
    copySettings({&Settings::theme, &Settings::textSize, &Settings::language, &Settings::controls},
                 scene.settings, built.settings);
    return built;
  }
  if (screen && screen != ScreenName::Build && !scene.isSweep())
    failAt(scene.settings.screen.place, "a many-ball scene opens on the screen build");
  // The kind of scene tells these two apart.
  if (screen == ScreenName::Sweep || screen == ScreenName::Build)
    unset(scene.settings, {&Settings::screen});
  return scene;
}

std::unique_ptr<Lab> labFor(const Scene& given, Host& host) {
  const Scene scene = forItsScreen(given);
  if (scene.settings.screen.value == ScreenName::Aim) return std::make_unique<AimLab>(scene);
  if (scene.settings.screen.value == ScreenName::Measure)
    return std::make_unique<RecordingLab>(scene, host);
  if (scene.isSweep()) return std::make_unique<SweepLab>(scene);
  return std::make_unique<SceneLab>(scene, host);
}

std::unique_ptr<Lab> Viewer::freshLab(ScreenName screen) const {
  Scene scene;
  scene.settings.screen.set(screen);
  copySettings({&Settings::theme, &Settings::textSize}, lab_->settings(), scene.settings);
  return labFor(scene, *host_);
}

void Viewer::changeLanguage(std::string_view code) {
  setLanguage(code);
  lab_->edit(&Settings::language, "");
  lab_->refresh();
}

void Viewer::addStartAgain(Controls& controls, Panel panel) {
  controls.button("start-again", "Start again", panel,
                  "delete all work on every screen, as on a shared computer", [this] {
                    awaitingAnswer_ = {
                        tr("This deletes all the work that is kept here, and cannot be undone."),
                        "delete-all", translatable("Delete all"), [this] { startAgain(); }};
                  });
}

void Viewer::addScreenControls(Controls& controls) {
  controls.choice("screen", "Screen", Panel::Screens, "from a first shot to scenes of your own",
                  {"aim", "sweep", "measure", "build"}, indexOf(lab_->screen()),
                  [this](std::size_t place) { showScreen(allChoices(ScreenName{}).at(place)); });
  controls.back().choiceLabels = {tr("Aim"), tr("Sweep"), tr("Measure"), tr("Build")};
  controls.button("open", "Open", Panel::Screens, "a video, a table of positions or a scene file",
                  [this] { host_->chooseFiles(); });
  Control& menu =
      controls.textField("language", "Language", Panel::Screens, "", std::string(currentLanguage()),
                         [this](std::string_view code) { changeLanguage(code); });
  menu.kind = ControlKind::Choice;
  for (const Language& language : languages()) {
    menu.choices.emplace_back(language.code);
    menu.choiceLabels.push_back(language.name);
  }

  if (lab_->screen() == ScreenName::Aim)
    controls.button("film-coins", "Film real coins", Panel::Contact, "",
                    [this] { showScreen(ScreenName::Measure); });
  if (lab_->screen() != ScreenName::Measure) return;
  if (host_->hasCamera()) controls.button("film", "Film a video", Panel::Playback, "", [] {});
  controls.button("open-video", "Open a video", Panel::Playback, "",
                  [this] { host_->chooseFiles(); });
  controls.button("example", "Simulated example", lab_->isSimple() ? Panel::Playback : Panel::Scene,
                  "a video of two coins, which locus renders itself",
                  [this] { openFiles({std::string(exampleFilmName)}); });
}

}  // namespace locus
