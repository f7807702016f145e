#include "core/tracks/finding.hpp"

#include <algorithm>

#include "core/base/choice.hpp"
#include "core/base/language.hpp"

namespace locus {
namespace {

Verdict verdictFor(const Finding& finding) {
  using enum Quality;
  switch (finding.cause) {
    case Cause::Unreadable:
      return {Redo, finding.detail};
    case Cause::Unanswered:
      return {Redo, finding.detail + ".", tr("Answer this question about the file.")};
    case Cause::BallsNotFound:
      return {Redo, tr("Two moving balls were not found."),
              tr("Point at each ball, or film again from above on a plain table."),
              Remedy::PointAtBalls};
    case Cause::Miss:
      return {Redo, tr("No collision was found: the balls seem to miss."),
              tr("Aim closer, and record until both have moved well apart.")};
    case Cause::FailedTracking:
      return {Redo, tr("The balls were lost at the hit."),
              tr("Film again in brighter light, with your hand clear of the balls.")};
    case Cause::FewFrames:
      return {Doubtful, tr("There are too few frames near the hit."),
              tr("Film at 60 frames a second, with more room around the balls.")};
    case Cause::Tilt:
      return {Doubtful, tr("The camera may have been tilted."),
              tr("Correct it with the corners of a sheet of paper, or film from straight above."),
              Remedy::MarkCorners};
    case Cause::SwappedBalls:
      return {Doubtful, tr("The balls may have been taken for each other."),
              tr("Check the tracks, and point at each ball."), Remedy::PointAtBalls};
    case Cause::UnknownCentre:
      return {Doubtful, tr("A puck's centre could not be found from its markers."),
              tr("Choose the two tracks that are the centres.")};
    case Cause::WrongMasses:
      return {Doubtful, tr("The masses do not agree with the motion."),
              tr("Weigh both balls, and give their masses.")};
    case Cause::WrongRadii:
      return {Doubtful, tr("The balls do not meet at the radii that you gave."),
              tr("Check the radii and their unit.")};
    case Cause::ImpossibleRestitution:
      return {Redo, tr("The measured bounce is impossible."),
              tr("Film again from straight above, and let the striker go well before the hit.")};
    case Cause::UnknownMotion:
      return {Doubtful, tr("The marks do not show whether the balls glide, slide or roll."),
              tr("Are they coins, pucks or balls?")};
    case Cause::Pushed:
      return {Doubtful, tr("The striker was still being pushed at the hit."),
              tr("Start it from farther away.")};
    case Cause::MomentumFarOff:
    case Cause::MomentumChanges:
      return {finding.cause == Cause::MomentumFarOff ? Redo : Doubtful,
              tr("Momentum changes more than any masses would explain."),
              tr("Keep the camera still, and let the balls touch nothing else.")};
    case Cause::EnergyRises:
      return {Doubtful, tr("The balls seem to gain energy."),
              tr("Film again from straight above, and let the striker go well before the hit.")};
    case Cause::UncertainAngle:
      return {Doubtful, tr("The angle is very uncertain."),
              tr("Shoot harder, and about half a ball off centre.")};
    case Cause::UncertainRestitution:
      return {Doubtful, tr("The restitution is very uncertain."),
              tr("Aim nearer to the target's centre.")};
    case Cause::None:
      break;
  }
  return {Good, tr("The checks found nothing wrong.")};
}

}  // namespace

Warnings warningsIn(const Findings& findings) {
  Warnings details;
  for (const Finding& finding : findings) {
    if (finding.cause != Cause::None) details.push_back(finding.detail);
  }
  return details;
}

std::vector<std::string> notesIn(const Findings& findings) {
  std::vector<std::string> details;
  for (const Finding& finding : findings) {
    if (finding.cause == Cause::None) details.push_back(finding.detail);
  }
  return details;
}

std::string labelOf(Quality quality) {
  return std::array{tr("good"), tr("doubtful"), tr("redo")}.at(indexOf(quality));
}

Verdict verdictOn(const Findings& findings) {
  if (findings.empty()) return verdictFor({});
  Verdict verdict = verdictFor(*std::ranges::min_element(findings, {}, &Finding::cause));
  for (const Finding& finding : findings)
    verdict.quality = std::max(verdict.quality, verdictFor(finding).quality);
  return verdict;
}

}  // namespace locus
