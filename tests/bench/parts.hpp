#pragma once

#include <vector>

#include "core/scene/resolve/experiment.hpp"

/// The parts of `./dev bench`. docs/performance.md describes each.
namespace locus::bench {

void sweep();
void crowd();
void scale();
void rigid();
void table();
void race();
void scoreFilms();

/// Prints how near the sweep's kernel comes to what the processor's arithmetic units can do.
void compareKernelWithPeak();

/// The balls after each tenth of a second in Box2D, until they all sleep or the scene ends.
std::vector<std::vector<Motion>> dropInBox2d(const Experiment& experiment);

}  // namespace locus::bench
