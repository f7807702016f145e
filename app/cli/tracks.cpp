#include "app/cli/tracks.hpp"

#include "app/terminal.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/setting_text.hpp"

namespace locus {

ClassWork measureOperands(const Arguments& arguments, std::optional<double> fps) {
  ReadingHints hints{.fps = fps, .columns = arguments.value(columnsOption)};
  if (const auto mark = arguments.value(decimalOption)) {
    hints.decimal = choiceNamed<DecimalMark>(*mark, decimalOption.flag());
  }
  const Settings& settings = arguments.settings;
  Pucks pucks{*settings.mass, *settings.targetMass, std::nullopt};
  if (settings.radius.given || settings.targetRadius.given) {
    // One radius stands for both: the sweep's default of 30 means nothing in a file's units.
    pucks.reach = *(settings.radius.given ? settings.radius : settings.targetRadius) +
                  *(settings.targetRadius.given ? settings.targetRadius : settings.radius);
  }

  ProgressLine line("measuring");
  ClassWork work = measureFiles(arguments.operands, hints, pucks, line.callback());
  line.clear();
  throwIfInterrupted();
  for (const std::string& error : work.errors) tell(error);
  for (const Measurement& shot : work.shots) {
    for (const std::string& warning : shot.warnings) warn({printable(shot.file) + ": " + warning});
  }
  return work;
}

std::string measureCommandLine(const Arguments& arguments) {
  std::string line = "locus measure";
  for (const std::string& path : arguments.operands) line += " " + shellWord(printable(path));
  for (const std::string_view name :
       {columnsOption.name, decimalOption.name, std::string_view("fps")}) {
    if (!arguments.options.contains(name)) continue;
    line += fmt::format(" --{}={}", name, shellWord(printable(arguments.options.at(name))));
  }
  return line;
}

}  // namespace locus
