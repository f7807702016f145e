#pragma once

#include <functional>
#include <string>

#include "core/physics/world/world_run.hpp"
#include "core/picture/film.hpp"
#include "core/scene/resolve/table_sweep.hpp"

namespace locus {

/// What `export` and the window's save draw, whatever kind of scene it came from.
struct ExportSource {
  std::function<Picture()> still;
  std::function<Film()> animation;
  std::function<Film()> replay;  ///< For a page that cannot run the live lab.
  std::string settings;          ///< What it takes to make it again.
};

/// The shot that `settings` point at; with no offset, the half-ball hit if the sweep reaches it.
Cursor cursorOf(const Settings& settings, const Sweep& sweep);

/// `results` must outlive the source.
ExportSource sweepSource(const SweepResults& results, const Settings& settings);

/// A still shows the end of the run, or the time that the settings give. An animation of a sweep
/// on a table has a frame for each shot, unless the settings give a number of frames. `run` must
/// outlive the source.
ExportSource worldSource(WorldRun& run, const Scene& scene, const TimeCallback& onTime,
                         const std::shared_ptr<const TableLoci>& loci = {});

/// A many-ball scene for a picture's metadata: its whole file, or if that is long a command.
std::string provenanceOf(Scene scene);

/// For what is handed to students: if the answer is hidden, the note that may give it away is left
/// out.
Settings withoutAnswers(Settings settings);

}  // namespace locus
