#include "app/cli/tracks.hpp"

#include "app/terminal.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/resolve/puck_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

TrackSource trackSource(const Arguments& arguments, std::optional<double> fps) {
  TrackSource source{arguments.operands, {.fps = fps, .columns = arguments.value(columnsOption)}};
  source.hints.pucks = arguments.value(pucksOption);
  if (const auto mark = arguments.value(decimalOption)) {
    source.hints.decimal = choiceNamed<DecimalMark>(*mark, decimalOption.flag());
  }
  return source;
}

MeasuredFiles measureAndTell(const TrackSource& source, const Settings& settings) {
  ProgressLine line("measuring");
  MeasuredFiles work =
      measureFiles(source.paths, source.hints, makePucks(settings), line.callback());
  line.clear();
  for (const std::string& error : work.errors) tell(error);
  for (const Measurement& shot : work.shots) {
    for (const std::string& warning : shot.warnings) warn({printable(shot.file) + ": " + warning});
  }
  return work;
}

}  // namespace locus
