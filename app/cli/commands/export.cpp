#include <algorithm>
#include <filesystem>

#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "core/output/animation.hpp"
#include "core/output/html.hpp"
#include "core/output/lammps.hpp"
#include "core/output/still.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/figures/world_figures.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

constexpr Option kindOption{"format", "png|svg|pdf|gif|mp4|html|lmp",
                            "default: what the extension of -o says"};

constexpr std::size_t usualHtmlBytes = 3'000'000;
constexpr std::size_t ballFramesPerPage = usualHtmlBytes / 15;

/// More balls would not play on a phone, and a longer file would take the page past 2 MB.
constexpr std::size_t mostLiveBalls = 10'000;
constexpr std::size_t mostLiveSceneBytes = 100'000;

/// Of the picture for browsers that cannot run the live lab.
constexpr ImageSize stillSize{800, 450};

ImageFormat chosenFormat(const Arguments& arguments, const std::filesystem::path& path) {
  if (const auto name = arguments.value(kindOption)) {
    return choiceNamed<ImageFormat>(*name, kindOption.flag());
  }
  if (const auto format = choiceCalled<ImageFormat>(extensionOf(path))) return *format;
  fail("-o {}: the extension picks the format; expected {}, or --format", inQuotes(path.string()),
       alternatives(choiceNames(ImageFormat{})));
}

void write(const ExportSource& source, const Settings& settings, ImageFormat format,
           const std::filesystem::path& path, const Progress& progress) {
  const Appearance look = makeAppearance(settings);
  const Metadata metadata{look.title, source.settings};
  if (format != ImageFormat::Html) warn(textWarnings(settings));
  const auto animation = [&](const Film& film) {
    return Animation{film,          look.size, themeNamed(look.theme),
                     *settings.fps, metadata,  makeThreads(settings),
                     progress};
  };
  if (const auto pattern = FramePattern::in(path)) {
    if (format != ImageFormat::Png) {
      fail("-o {}: numbered frames can only be PNG; use .png, or leave out the number",
           inQuotes(path.string()));
    }
    writePngFrames(*pattern, animation(source.animation()));
    return;
  }
  OutputFile out(path);
  if (isStill(format)) out.write(encodeStill(format, source.still(), metadata));
  if (format == ImageFormat::Gif) writeGif(out, animation(source.animation()));
  if (format == ImageFormat::Mp4) warn(writeMp4(out, animation(source.animation())));
  if (format == ImageFormat::Html) {
    const std::size_t bytes = writeReplayPage(out, animation(source.replay()), settings);
    if (bytes > usualHtmlBytes) {
      warn({tr("the page takes {size} MB; a lower --count or --frames makes it smaller",
               rough(static_cast<double>(bytes) / 1e6, 2))});
    }
  }
  out.commit();
}

/// Refuses a scene that could not be shown.
std::size_t checkedBallCount(const Scene& scene) {
  Warnings warnings;
  std::size_t balls = 2;
  checkPicture(scene.settings, scene.isSweep() ? Subject::Sweep : Subject::Run);
  if (scene.isSweep()) {
    static_cast<void>(makeSweep(scene.settings, Purpose::Picture, warnings));
  } else {
    balls = makeExperiment(scene, warnings).world.balls.size();
  }
  warn(warnings);
  return balls;
}

/// Writes the live lab if it can run these scenes, of which the first has `balls`. Otherwise it
/// says why not, and returns false.
bool wroteLivePage(const std::vector<Scene>& scenes, std::size_t balls, const ExportSource& source,
                   const std::function<Picture(const Appearance&)>& draw,
                   const std::filesystem::path& path) {
  std::size_t bytes = 0;
  for (const Scene& scene : scenes) {
    bytes += writeScene(scene).size();
    if (&scene != scenes.data()) balls = std::max(balls, checkedBallCount(scene));
  }
  const bool tooLarge = balls > mostLiveBalls || bytes > mostLiveSceneBytes;
  const std::optional<std::string> module = findLabModule();
  if (scenes.size() > 1 && (tooLarge || !module || FramePattern::in(path)))
    fail(
        "several scenes need the live lab, which takes up to {} balls and {} kB of scenes, and a "
        "build with './dev web'; export them one by one",
        mostLiveBalls, mostLiveSceneBytes / 1000);
  if (FramePattern::in(path)) return false;
  if (tooLarge || !module) {
    warn({tooLarge
              ? tr("this scene is too large to run in a browser, so the page is a replay whose "
                   "settings cannot be changed; the live lab takes up to {balls} balls, in a scene "
                   "file of up to {size} kB",
                   mostLiveBalls, mostLiveSceneBytes / 1000)
              : tr("this build has no WebAssembly module, so the page is a replay whose settings "
                   "cannot be changed; for the live lab, run './dev web' or install the package")});
    return false;
  }
  Appearance look = makeAppearance(scenes.front().settings);
  look.size = stillSize;
  OutputFile out(path);
  writeLivePage(out, *module, scenes, draw(look), {look.title, source.settings});
  out.commit();
  return true;
}

/// A page for each scene, all of the first one's size.
ExitStatus writeDeck(std::vector<Scene> scenes, const std::filesystem::path& path) {
  OutputFile out(path);
  std::vector<Picture> pages;
  for (Scene& scene : scenes) {
    scene.settings.size = scenes.front().settings.size;
    checkPicture(scene.settings, scene.isSweep() ? Subject::Sweep : Subject::Run);
    Warnings warnings = textWarnings(scene.settings);
    if (scene.isSweep()) {
      const SweepResults results(makeSweep(scene.settings, Purpose::Picture, warnings));
      pages.push_back(sweepSource(results, scene.settings).still());
    } else {
      const Experiment experiment = makeExperiment(scene, warnings);
      WorldRun run(experiment.world, experiment.dots, makeThreads(scene.settings));
      pages.push_back(worldSource(
                          run, scene, [](double) {},
                          experiment.sweep ? makeTableLoci(scene, *experiment.sweep) : nullptr)
                          .still());
      warn(run.warnings());
    }
    warn(warnings);
  }
  out.commit(encodePdf(pages, {}));
  return ExitStatus::Done;
}

ExitStatus runExport(const Arguments& arguments) {
  const std::optional<std::filesystem::path> path = arguments.value(outputOption);
  if (!path) fail("export needs -o FILE, such as -o shot.png");
  const ImageFormat format = chosenFormat(arguments, *path);
  if (arguments.operands.size() > 1 && format == ImageFormat::Pdf)
    return writeDeck(scenesFor(arguments), *path);
  if (arguments.operands.size() > 1 && format != ImageFormat::Html)
    fail("unexpected word {}; only an .html page or a .pdf can hold several scenes",
         inQuotes(arguments.operands[1]));
  std::vector<Scene> scenes = scenesFor(arguments);
  Scene& scene = scenes.front();
  const Settings& settings = scene.settings;
  ProgressLine line("exporting");
  Warnings warnings;
  const Progress progress = line.callback();
  if (format == ImageFormat::Lmp) {
    checkLammpsCounterpart(scene);
    OutputFile out(*path);
    writeLammps(out, makeExperiment(scene, warnings), path->stem().string());
    warn(warnings);
    out.commit();
  } else if (scene.isSweep()) {
    checkPicture(settings, Subject::Sweep);
    const SweepResults results(makeSweep(settings, Purpose::Picture, warnings));
    warn(warnings);
    const ExportSource source = sweepSource(results, settings);
    const auto draw = [&](const Appearance& look) {
      return drawFigure(results, cursorOf(settings, results.sweep()), look);
    };
    if (format == ImageFormat::Html && wroteLivePage(scenes, 2, source, draw, *path))
      return ExitStatus::Done;
    write(source, settings, format, *path, progress);
  } else {
    checkPicture(settings, Subject::Run);
    const Experiment experiment = makeExperiment(scene, warnings);
    warn(warnings);
    if (format == ImageFormat::Html && !settings.frames.given) {
      const std::size_t fitting = ballFramesPerPage / experiment.world.balls.size();
      scene.settings.frames.value = std::clamp<std::size_t>(fitting, 11, *settings.frames);
    }
    WorldRun run(experiment.world, experiment.dots, makeThreads(settings));
    const TimeCallback onTime = [&](double time) { progress(time / run.duration()); };
    const auto loci = experiment.sweep ? makeTableLoci(scene, *experiment.sweep) : nullptr;
    const ExportSource source = worldSource(run, scene, onTime, loci);
    const auto draw = [&](const Appearance& look) { return drawWorld(run, look, {.loci = loci}); };
    if (format == ImageFormat::Html &&
        wroteLivePage(scenes, experiment.world.balls.size(), source, draw, *path))
      return ExitStatus::Done;
    write(source, settings, format, *path, progress);
    line.clear();
    warn(run.warnings());
  }
  return ExitStatus::Done;
}

}  // namespace

Command exportCommand() {
  return {
      .name = "export",
      .operands = "[SCENE...]",
      .mostOperands = std::numeric_limits<std::size_t>::max(),
      .summary = "Write a picture, an animation, a web page or input for LAMMPS, with no display.",
      .options = {outputOption, kindOption},
      .settings = settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Table,
                              Topic::Machine, Topic::Picture, Topic::Animation}),
      .ownSettings = {{&Settings::figure,
                       "what to draw; a many-ball scene has shot, fan, energy and motion, and a "
                       "sweep all but the last two",
                       "shot", figureChoices({Subject::Sweep, Subject::Run})},
                      {&Settings::fps, "frames, or shots of the sweep, a second", "25"}},
      .examples = {{"locus export -o shot.png", "the half-ball hit"},
                   {"locus export --figure angles --theme light -o angles.pdf", "for print"},
                   {"locus export -o lab.html", "the live lab, as one file for any browser"},
                   {"locus export --count 21 -o frame-%03d.png", "numbered frames of a sweep"},
                   {"locus export --offset 30 --frames 60 -o shot.gif", "one shot in time"}},
      .run = runExport};
}

}  // namespace locus
