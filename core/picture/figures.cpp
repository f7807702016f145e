#include "core/picture/figures.hpp"

namespace locus {

Picture drawFigure(const Study& study, const Cursor& cursor, const Appearance& look) {
  switch (look.figure) {
    case Figure::Shot:
      return shotFigure(study, cursor, look);
    case Figure::Fan:
      return fanFigure(study, cursor, look);
    case Figure::Angles:
      return anglesFigure(study, cursor, look);
    case Figure::Velocities:
      return velocitiesFigure(study, cursor, look);
    case Figure::Force:
    case Figure::Energy:  // Validation turns it away; its nearest kin is drawn otherwise.
      return forceFigure(study, cursor, look);
    case Figure::Convergence:
      break;
  }
  return convergenceFigure(study, look);
}

}  // namespace locus
