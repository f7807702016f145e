#pragma once

#include "core/picture/draw/canvas.hpp"

namespace locus {

/// How far the drawing of the proof has come. Each runs from 0 to 1.
struct ProofProgress {
  double slide = 1;    ///< The target's arrow moves to the tip of the striker's.
  double squares = 1;  ///< Then the squares grow on the sides.
};

/// The momenta after a hit as a triangle in Thales' circle, with a square on each side. Returns
/// where they were drawn, in units of the total momentum, which points along x. `labels` name the
/// total, the striker's and the target's square.
Viewport drawProof(Canvas& canvas, const Rect& room, const std::array<Vec2, 2>& momenta,
                   ProofProgress progress, const std::array<std::string, 3>& labels);

}  // namespace locus
