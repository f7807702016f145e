#include "core/scene/track_source.hpp"

#include "core/base/unicode.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

std::string measureCommandLine(const TrackSource& source, Settings settings) {
  std::string line = "locus measure";
  for (const std::string& path : source.paths) line += " " + shellWord(printable(path));
  const ReadingHints& hints = source.hints;
  if (hints.columns) line += " --columns=" + shellWord(printable(*hints.columns));
  if (hints.pucks) line += " --pucks=" + shellWord(printable(*hints.pucks));
  if (hints.decimal) line += " --decimal=" + std::string(nameOf(*hints.decimal));
  if (hints.fps) line += " --fps=" + exact(*hints.fps);
  settings.fps = defaultSettings().fps;
  return line + asFlags(settings);
}

}  // namespace locus
