#include "core/picture/worksheet/worksheet.hpp"

#include "app/cli/command.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "app/terminal.hpp"
#include "core/base/read_file.hpp"
#include "core/output/output_file.hpp"
#include "core/output/still.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/worksheet/question_bank.hpp"
#include "core/picture/worksheet/roster.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr Option countOption{"count", "N", "number of problems (default: 6)"};
constexpr Option kindsOption{"kinds", "angle|mass|energy",
                             "what the problems ask for; commas join several (default: all three)"};
constexpr Option seedOption{"seed", "N", "each seed gives different problems (default: 1)"};

constexpr Option variantsOption{
    "variants", "N", "in a question bank, the versions of each problem; ten unless given"};
constexpr Option rosterOption{
    "roster", "FILE",
    "a class list with a name on each line: one named sheet for each, and FILE-key.csv"};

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
  if (const auto text = arguments.value(variantsOption))
    options.variants = wholeNumberIn(WorksheetOptions::counts, *text, variantsOption.flag());
  if (const auto text = arguments.value(kindsOption))
    options.kinds = readKinds(*text, kindsOption.flag());
  return options;
}

ExitStatus writeBank(const Arguments& arguments, const Scene& scene,
                     const std::filesystem::path& path) {
  if (arguments.has(rosterOption))
    fail("--roster is for a PDF; a course system knows its own students");
  OutputFile out(path);
  const QuestionBank bank = makeQuestionBank(scene, optionsOf(arguments));
  out.commit((extensionOf(path) == "xml" ? encodeForMoodle : encodeForCanvas)(
      bank, encodePngs(bank.pictures)));
  return ExitStatus::Done;
}

ExitStatus runWorksheet(const Arguments& arguments) {
  const std::optional<std::filesystem::path> path = arguments.value(outputOption);
  if (!path) fail("worksheet needs -o FILE.pdf, such as -o homework.pdf");
  Scene scene = sceneFor(arguments);
  if (arguments.operands.empty()) scene.settings = overridden(usualSettings(), arguments.settings);
  if (extensionOf(*path) == "xml" || extensionOf(*path) == "zip")
    return writeBank(arguments, scene, *path);
  if (extensionOf(*path) != "pdf")
    fail("-o {}: use .pdf for a sheet that prints to scale, .xml for Moodle or .zip for Canvas",
         inQuotes(path->string()));
  if (arguments.has(variantsOption))
    fail(
        "--variants is for a question bank; with a PDF, --roster gives each student other "
        "problems");
  const std::optional<std::string> roster = arguments.value(rosterOption);
  if (roster) protectInput(*roster);
  const std::vector<std::string> names =
      roster ? namesInRoster(readFile(*roster == "-" ? "/dev/stdin" : *roster, limits::sceneBytes),
                             *roster)
             : std::vector<std::string>{};
  const std::filesystem::path keyPath =
      path->parent_path() /
      (path->stem().string() + "-key" + (roster ? ".csv" : path->extension().string()));
  if (sameFile(keyPath, *path))
    fail("-o {}: its key, {}, would replace the sheet; choose another name",
         inQuotes(path->string()), inQuotes(keyPath.string()));
  Worksheet worksheet = makeWorksheet(scene, optionsOf(arguments));
  warn(textWarnings(scene.settings));
  for (const std::string& name : names) warn(fontWarnings("--roster", name));

  OutputFile sheet(*path);
  OutputFile key(keyPath);
  if (roster) worksheet.sheet = sheetsForClass(scene, optionsOf(arguments), names, key);
  if (!roster) key.write(encodePdf(worksheet.key.pages, worksheet.key.metadata));
  sheet.write(encodePdf(worksheet.sheet.pages, worksheet.sheet.metadata));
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
      .summary =
          "Write problems with their key as FILE-key.pdf, or a question bank for Moodle or Canvas.",
      .options = {outputOption, countOption, kindsOption, seedOption, variantsOption, rosterOption},
      .settings = worksheetSettings(),
      .ownSettings = usualPucks(),
      .examples = {{"locus worksheet --count 6 --seed 7 -o homework.pdf",
                    "six problems, and homework-key.pdf"},
                   {"locus worksheet pucks --paper letter -o pucks.pdf",
                    "pucks with friction; a scene replaces the defaults"},
                   {"locus worksheet --kinds angle,energy --count 4 -o short.pdf",
                    "no problems on mass"},
                   {"locus worksheet --variants 5 -o quiz.xml",
                    "for Moodle; quiz.zip is for Canvas"}},
      .run = runWorksheet};
}

}  // namespace locus
