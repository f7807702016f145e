#include "core/picture/worksheet/worksheet.hpp"

#include "app/cli/command.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "app/terminal.hpp"
#include "core/output/output_file.hpp"
#include "core/output/still.hpp"
#include "core/picture/draw/font.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr Option countOption{"count", "N", "number of problems (default: 6)"};
constexpr Option kindsOption{"kinds", "angle|mass|energy",
                             "what the problems ask for; commas join several (default: all three)"};
constexpr Option seedOption{"seed", "N", "each seed gives different problems (default: 1)"};

/// With no scene, the problems are about pucks of an ordinary size.
std::vector<OwnSetting> usualPucks() {
  return {
      {&Settings::speed, "the striker's greatest speed", "0.6"},
      {&Settings::mass, "the striker's mass", "0.1"},
      {&Settings::targetMass, "the target's mass, which the problems vary", "0.1"},
      {&Settings::radius, "the striker's radius", "0.04"},
      {&Settings::targetRadius, "the target's radius", "0.04"},
      {&Settings::contact, "contact law", "rigid", "spring|hertz|rigid"},
      {&Settings::stiffness,
       "stiffness of a soft contact, or auto for a head-on overlap of 1% of the sum of the radii",
       "auto"},
      {&Settings::inertia, "moment of inertia over mass x radius^2", "0.5"},
      {&Settings::title, "the heading of each page", "Collisions in two dimensions"},
      {&Settings::question, "a question for students, above the first problem"},
      {&Settings::units, "LENGTH,MASS,TIME: labels, which change no number", "m,kg,s"}};
}

Settings usualSettings() {
  Settings settings = defaultSettings();
  for (const OwnSetting& own : usualPucks()) {
    const SettingSpec& spec = specOf(own.field);
    if (!own.defaultText.empty()) assign(settings, spec, own.defaultText, spec.flag());
  }
  return settings;
}

WorksheetOptions optionsOf(const Arguments& arguments) {
  WorksheetOptions options;
  if (const auto text = arguments.value(countOption))
    options.count = wholeNumberIn(WorksheetOptions::counts, *text, countOption.flag());
  if (const auto text = arguments.value(seedOption))
    options.seed = wholeNumberIn(WorksheetOptions::seeds, *text, seedOption.flag());
  if (const auto text = arguments.value(kindsOption))
    options.kinds = readKinds(*text, kindsOption.flag());
  return options;
}

ExitStatus runWorksheet(const Arguments& arguments) {
  const std::optional<std::filesystem::path> path = arguments.value(outputOption);
  if (!path) fail("worksheet needs -o FILE.pdf, such as -o homework.pdf");
  if (extensionOf(*path) != "pdf")
    fail("-o {}: a worksheet is a PDF, so that it prints to scale; use .pdf",
         inQuotes(path->string()));
  const std::filesystem::path keyPath =
      path->parent_path() / (path->stem().string() + "-key" + path->extension().string());
  if (sameFile(keyPath, *path))
    fail("-o {}: its key, {}, would replace the sheet; choose another name",
         inQuotes(path->string()), inQuotes(keyPath.string()));
  Scene scene = sceneFor(arguments);
  if (arguments.operands.empty()) scene.settings = overridden(usualSettings(), arguments.settings);
  const Worksheet worksheet = makeWorksheet(scene, optionsOf(arguments));
  warn(textWarnings(scene.settings));

  OutputFile sheet(*path);
  OutputFile key(keyPath);
  sheet.write(encodePdf(worksheet.sheet.pages, worksheet.sheet.metadata));
  key.write(encodePdf(worksheet.key.pages, worksheet.key.metadata));
  // Both are on disk before either takes its name, so a sheet never stands beside an older key.
  sheet.seal();
  key.seal();
  sheet.commit();
  key.commit();
  return ExitStatus::Done;
}

}  // namespace

Command worksheetCommand() {
  return {
      .name = "worksheet",
      .operands = "[SCENE]",
      .summary = "Write problems to measure with a ruler, and their answer key as FILE-key.pdf.",
      .options = {outputOption, countOption, kindsOption, seedOption},
      .settings = worksheetSettings(),
      .ownSettings = usualPucks(),
      .examples = {{"locus worksheet --count 6 --seed 7 -o homework.pdf",
                    "six problems, and homework-key.pdf"},
                   {"locus worksheet pucks --paper letter -o pucks.pdf",
                    "pucks with friction; a scene replaces the defaults"},
                   {"locus worksheet --kinds angle,energy --count 4 -o short.pdf",
                    "no problems on mass"}},
      .run = runWorksheet};
}

}  // namespace locus
