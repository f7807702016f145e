#include "core/picture/figures/sweep_figures.hpp"

namespace locus {

Picture drawFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  results.useDetail(look.detail);
  switch (look.figure) {
    case Figure::Shot:
      return shotFigure(results, cursor, look);
    case Figure::Fan:
      return fanFigure(results, cursor, look);
    case Figure::Fit:
    case Figure::Angles:
      return anglesFigure(results, cursor, look);
    case Figure::Velocities:
      return velocitiesFigure(results, cursor, look);
    case Figure::Force:
    case Figure::Energy:  // It is refused earlier, since the force figure shows a shot's energy.

      return forceFigure(results, cursor, look);
    case Figure::Convergence:
      break;
  }
  return convergenceFigure(results, look);
}

}  // namespace locus
