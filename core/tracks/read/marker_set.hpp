#pragma once

#include <string>
#include <vector>

#include "core/tracks/read/track.hpp"

namespace locus {

/// One point that a program followed: a puck's centre, a spot on its rim, or a stray reflection.
struct MarkerTrack {
  std::string name;  ///< What --pucks calls it.
  Track track;
};

/// All that a file holds, before it is known which markers lie on which puck.
struct MarkerSet {
  std::vector<MarkerTrack> markers;
  Recording file;     ///< The clock, the unit and the warnings. It has no tracks yet.
  std::string place;  ///< Where the markers are named, as in "shot.csv:3", for messages.
};

}  // namespace locus
