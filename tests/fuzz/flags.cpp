// A command line, one word on each line, as far as the checks before any work or file is touched.

#include <cstdint>

#include "app/cli/arguments.hpp"
#include "core/base/limits.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/shot.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace locus;
  std::vector<std::string> words(1);
  for (const char letter : std::string(data, data + size)) {
    if (letter == '\n') words.emplace_back();
    if (letter != '\n' && letter != '\0') words.back() += letter;
  }
  Settings settings;
  try {
    settings = parseCommandLine(words).arguments.settings;
    Warnings warnings;
    const Sweep sweep = makeSweep(settings, Purpose::Picture, warnings);
    if (sweep.setup.contactTime() < 1e3 * sweep.setup.step()) {
      static_cast<void>(ShotSimulator(sweep.setup).simulate(sweep.offsets[0]));
    }
  } catch (const Error&) {
    return 0;
  }
  // Whatever was accepted must survive being saved.
  if (asFlags(readScene(writeScene({.settings = settings}), "").settings) != asFlags(settings))
    std::abort();
  return 0;
}
