#include "app/cli/inputs.hpp"

#include "app/terminal.hpp"
#include "core/scene/resolve.hpp"

namespace locus {

SweepJob sweepJob(const Arguments& arguments) {
  const Settings& flags = arguments.settings;
  if (flags.offset.given &&
      (flags.from.given || flags.to.given || flags.step.given || flags.count.given)) {
    fail("--offset picks one shot, so it cannot go with --from, --to, --step or --count");
  }
  const Settings settings = flags;
  Warnings warnings;
  const Sweep sweep = makeSweep(settings, Purpose::Table, warnings);
  warn(warnings);
  return {settings, sweep, makeThreads(settings)};
}

}  // namespace locus
