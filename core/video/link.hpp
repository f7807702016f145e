#pragma once

#include <span>

#include "core/video/locate.hpp"

namespace locus {

struct Sighting {
  double time = 0;
  SeenDisc disc;
};

/// One thing, followed from frame to frame.
struct Trace {
  std::vector<Sighting> sightings;
  std::vector<double> doubts = {};  ///< The times at which it could as well have been another.
};

/// Joins the discs of successive frames into traces.
class Linker {
public:
  void add(double time, std::span<const SeenDisc> discs);
  /// Ends every trace, as at a cut in the film.
  void endTraces();
  /// Those that have ended, without any that are too short or never moved.
  std::vector<Trace> takeTraces() { return std::move(ended_); }

private:
  struct Open {
    Trace trace;
    std::size_t missed = 0;
  };
  void end(Trace& trace);

  std::vector<Open> open_;
  std::vector<Trace> ended_;
};

/// The median of a quantity over a trace's discs.
double typical(const Trace& trace, double SeenDisc::* quantity);

}  // namespace locus
