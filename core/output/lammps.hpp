#pragma once

#include <string>

#include "core/output/output_file.hpp"
#include "core/scene/resolve/experiment.hpp"

namespace locus {

/// Refuses, by name, whatever in a scene LAMMPS would only approximate.
void checkLammpsCounterpart(const Scene& scene);

/// One input file that LAMMPS runs unchanged. It leaves the end state in `name`.dump.
void writeLammps(OutputFile& out, const Experiment& experiment, std::string name);

}  // namespace locus
