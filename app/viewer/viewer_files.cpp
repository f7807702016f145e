// What the viewer opens and saves.

#include "app/viewer/csv_text.hpp"
#include "app/viewer/recording_lab.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/lab/sources.hpp"
#include "core/scene/settings/setting_lists.hpp"

namespace locus {

void Viewer::open(const std::string& name) {
  try {
    Scene scene = name.empty()
                      ? Scene{}
                      : openScene(name, [&](const std::filesystem::path& path, std::size_t most) {
                          return host_->read(path.string(), most);
                        });
    if (!scene.settings.theme.given) scene.settings.theme = lab().settings().theme;
    if (!scene.settings.textSize.given) scene.settings.textSize = lab().settings().textSize;
    scene.settings.controls = lab().settings().controls;
    replaceLab(labFor(scene, *host_));
  } catch (const Error& error) {
    lab().setProblem(error.what());
  }
}

void Viewer::openFiles(const std::vector<std::string>& names) {
  if (names.empty() || !allows(lab().settings(), ControlGroup::Save)) return;
  notice_.clear();
  if (std::exchange(awaitsRoster_, false)) return saveClassSheets(names.front());
  edit("", [&] {
    LabWork more;
    for (const std::string& name : names) {
      const auto bytes = [&] { return host_->read(name, limits::trackBytes); };
      if ((lowerCase(name).ends_with(".toml") || lowerCase(name).ends_with(".toml.txt")) &&
          !isLabFile(decodeText(bytes()))) {
        if (names.size() > 1)
          fail("{file} is a scene, and one opens at a time; choose it alone", inQuotes(name));
        enter(labFor(readSceneFile(host_->read(name, limits::sceneBytes), name), *host_));
        lab_->noteEdit();
        return;
      }
      const LabWork one = openRecordings(name, bytes);
      if (names.size() == 1) more.settings = one.settings;
      for (LabRecording recording : one.recordings) {
        // A lab file's recordings pair only with each other.
        if (!recording.source->isAtHand) recording.submission += "/" + name;
        if (recording.author.empty()) recording.author = one.settings.author.text();
        more.recordings.push_back(std::move(recording));
      }
    }
    showMeasure().add(more);
  });
}

void Viewer::addRecordings(const LabWork& more) {
  edit("", [&] { showMeasure().add(more); });
}

RecordingLab& Viewer::showMeasure() {
  showScreen(ScreenName::Measure);
  return dynamic_cast<RecordingLab&>(*lab_);
}

void Viewer::saveCsv() {
  save([&] {
    CsvText table;
    lab_->writeCsv(table);
    std::string name = host_->save("locus.csv", table.text);
    if (*lab_->settings().frame == Frame::Lab) return name;
    return name + ". " +
           tr("Only the columns that start with centre_of_mass are in that frame. The others are "
              "in the laboratory's.");
  });
}

std::optional<std::string> Viewer::commandToCopy() const {
  const std::optional<std::string> command = lab_->command();
  const bool addsLanguage = currentLanguage() != "en" && !lab_->settings().language.given;
  return command
             ? std::optional(*command +
                             (addsLanguage ? " --language " + std::string(currentLanguage()) : "") +
                             " -o locus.png")
             : std::nullopt;
}

void Viewer::copyCommand() {
  const std::optional<std::string> command = commandToCopy();
  if (!command) {
    notice_ =
        lab_->screen() == ScreenName::Measure
            ? tr("No command can say this without the lab file: choose “Save my work”, and measure "
                 "that.")
            : tr("No command can say how the balls were edited: save the scene, and export that.");
    return;
  }
  host_->copy(*command);
  notice_ = tr("Copied: {command}", *command);
}

std::string Viewer::sceneText() const {
  const std::optional<Scene> scene = lab_->scene();
  if (!scene) fail("there is no model yet; choose “Fit a model” first");
  std::string text = writeScene(*scene);
  if (text.size() > limits::sceneBytes)
    fail("so many single balls would make a file too large to open");
  return text;
}

void Viewer::saveScene() {
  save([&] { return host_->save("locus.toml", sceneText()); });
}

void Viewer::saveSceneAs(std::string name) {
  if (name.empty()) return;
  if (!lowerCase(name).ends_with(".toml")) name += ".toml";
  const auto write = [this, name] { save([&] { return host_->replace(name, sceneText()); }); };
  if (!host_->exists(name)) return write();
  awaitingAnswer_ = {tr("{file} is already there.", inQuotes(name)), "replace-file",
                     translatable("Replace"), write};
}

void Viewer::savePicture(ImageFormat format) {
  const Appearance look = makeAppearance(lab_->settings());
  save([&] {
    return host_->savePicture(format, withProtractor(lab_->picture(look), look.theme),
                              {look.title, lab_->provenance()});
  });
}

void Viewer::save(const std::function<std::string()>& write) {
  try {
    notice_ = tr("Saved {file}", write());
  } catch (const Error& error) {
    notice_ = tr("Not saved: {reason}", error.what());
  }
}

}  // namespace locus
