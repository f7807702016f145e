// What the viewer opens and saves.

#include "app/viewer/recording_lab.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/tracks/measured_files.hpp"
#include "core/video/simulated_film.hpp"

namespace locus {

namespace {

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

void Viewer::offerLab(std::unique_ptr<Lab> lab) {
  // It takes the place of the lab on its own screen, so that is the one whose edits are at stake.
  if (parked_.at(indexOf(lab->screen())) && parked_.at(indexOf(lab->screen()))->hasUnsaved())
    showScreen(lab->screen());
  if (lab->screen() != lab_->screen()) {
    replaceLab(std::move(lab));
    return;
  }
  // Shared, since a std::function must be copyable.
  afterAsking([this, waiting = std::make_shared<std::unique_ptr<Lab>>(std::move(lab))] {
    replaceLab(std::move(*waiting));
  });
}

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
    offerLab(labFor(scene, *host_));
  } catch (const Error& error) {
    lab().setProblem(error.what());
  }
}

void Viewer::openFiles(const std::vector<std::string>& names) {
  if (names.empty() || !allows(lab().settings(), ControlGroup::Save)) return;
  notice_.clear();
  try {
    const std::string& first = names.front();
    if (lowerCase(first).ends_with(".toml") || lowerCase(first).ends_with(".toml.txt")) {
      if (names.size() > 1)
        throw Error(tr("{file} is a scene, and one opens at a time; choose it alone",
                       {{"file", inQuotes(first)}}));
      offerLab(labFor(readScene(host_->read(first, limits::sceneBytes), first), *host_));
      return;
    }
    // More recordings join those that are open, and keep what was said of them.
    const auto* before = dynamic_cast<const RecordingLab*>(
        lab_->screen() == ScreenName::Measure ? lab_.get()
                                              : parked_.at(indexOf(ScreenName::Measure)).get());
    Settings settings = before != nullptr ? before->sharedSettings() : defaultSettings();
    for (const Field& field : std::array<Field, 2>{&Settings::theme, &Settings::textSize})
      copySetting(field, lab().settings(), settings);
    std::vector<std::string> paths = before != nullptr && !before->hasOwnSettings() &&
                                             before->paths().front() != exampleFilmName &&
                                             first != exampleFilmName
                                         ? before->readablePaths()
                                         : std::vector<std::string>{};
    for (const std::string& name : names) {
      std::erase(paths, name);
      host_->videos().forget(name);
    }
    paths.insert(paths.end(), names.begin(), names.end());
    auto next = std::make_unique<RecordingLab>(paths, settings, *host_);
    if (names.size() == 1) next->showFile(first);
    offerLab(std::move(next));
  } catch (const Error& error) {
    lab().setProblem(error.what());
  }
}

void Viewer::newScene() {
  offerLab(freshLab(ScreenName::Build));
}

void Viewer::saveCsv() {
  save([&] {
    CsvText table;
    lab_->writeCsv(table);
    std::string name = host_->save("locus.csv", table.text);
    if (*lab_->settings().frame == Frame::Lab) return name;
    return name + ". " +
           tr("Its last three columns are in the centre-of-mass frame, and the others in the "
              "laboratory's.");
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
    notice_ = tr("No command can say how the balls were edited: save the scene, and export that.");
    return;
  }
  host_->copy(*command);
  notice_ = tr("Copied: {command}", {{"command", *command}});
}

std::string Viewer::sceneText() const {
  const std::optional<Scene> scene = lab_->scene();
  if (!scene) throw Error(tr("there is no model yet; choose “Fit a model” first"));
  std::string text = writeScene(*scene);
  if (text.size() > limits::sceneBytes)
    throw Error(tr("so many single balls would make a file too large to open"));
  return text;
}

bool Viewer::saveScene() {
  return save([&] {
    std::string name = host_->save("locus.toml", sceneText());
    lab_->markSaved();
    return name;
  });
}

void Viewer::saveSceneAs(std::string name) {
  if (name.empty()) return;
  if (!lowerCase(name).ends_with(".toml")) name += ".toml";
  const auto write = [this, name] {
    save([&] {
      std::string written = host_->replace(name, sceneText());
      lab_->markSaved();
      return written;
    });
  };
  if (host_->exists(name)) {
    fileToReplace_ = name;
    awaitingAnswer_ = write;
  } else {
    write();
  }
}

void Viewer::saveWorksheet() {
  save([&] {
    const Worksheet worksheet = makeWorksheet(lab_->scene().value_or(Scene{}), worksheet_);
    const std::string sheet =
        host_->saveDocument(fmt::format("worksheet-{}", worksheet_.seed), worksheet.sheet);
    // The key takes the sheet's own name, which may have gained a number.
    return tr("{first} and {second}",
              {{"first", sheet},
               {"second", host_->saveDocument(std::filesystem::path(sheet).stem().string() + "-key",
                                              worksheet.key)}});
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
    notice_ = tr("Saved {file}", {{"file", write()}});
    return true;
  } catch (const Error& error) {
    notice_ = tr("Not saved: {reason}", {{"reason", error.what()}});
    return false;
  }
}

}  // namespace locus
