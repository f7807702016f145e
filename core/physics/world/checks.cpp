#include "core/physics/world/checks.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/physics/world/scales.hpp"

namespace locus {
namespace {

/// The relative drift in energy that earns a warning. The default step of soft balls allows about
/// a tenth of theirs, and rigid balls drift only where they slide on each other.
constexpr double softDriftLimit = 1e-2;
constexpr double rigidDriftLimit = 1e-3;

/// The step that is suggested aims at this drift, which leaves a wide margin below the limit.
constexpr double wantedDrift = 1e-3;

/// A wedged group that loses less than this fraction of the scene's energy has lost only rounding.
constexpr double negligibleLoss = 1e-12;

std::string describe(const EnergyDrift& drift) {
  return tr(drift.change > 0 ? translatable("the energy has risen by {change} ({percent}%)")
                             : translatable("the energy has fallen by {change} ({percent}%)"),
            rough(abs(drift.change)), rough(100 * abs(drift.relative()), 2));
}

/// The greatest change at any time that is not physics. A loss is, unless the balls are elastic and
/// smooth. A gain never is.
EnergyDrift worstDrift(const World& world, const EnergyDrift& atEnd, EnergyExtremes extremes) {
  extremes.note(atEnd.change, 0);
  const bool fell = world.keepsEnergy() && -extremes.lowest >= extremes.greatestRise;
  return {fell ? extremes.lowest : extremes.greatestRise, atEnd.scale};
}

std::string describe(const World& world, const WallCrossing& crossing, double stiffnessNeeded) {
  if (world.material.isRigid()) {
    return tr(
        "by time {time} ball {ball} had sunk deep into {wall}, because rigid balls that rest on "
        "each other are approximate; try masses that differ less, or a soft --contact",
        rough(crossing.time), crossing.ball, wallInWords(crossing.wall));
  }
  return tr(
      "at time {time} the centre of ball {ball} passed {wall}, because a stiffness of {stiffness} "
      "is too soft; --stiffness {enough} or more would do",
      rough(crossing.time), crossing.ball, wallInWords(crossing.wall), world.material.stiffness(),
      rough(roundUp(stiffnessNeeded)));
}

void checkRigid(const World& world, const EnergyDrift& drift, const Diagnostics& diagnostics,
                Warnings& warnings) {
  if (diagnostics.lostByWedging > negligibleLoss * drift.scale) {
    warnings.push_back(
        tr("these elastic balls lost an energy of {energy}, because rigid balls that are wedged "
           "with no room to part are brought to rest; leave them room, or use a soft --contact",
           rough(diagnostics.lostByWedging)));
    if (drift.change < 0) return;
  }
  // Resting balls may be lifted out of a small overlap, which is no fault.
  if (abs(drift.change) > rigidDriftLimit * (drift.scale + liftingEnergy(world))) {
    warnings.push_back(
        tr("{drift}, because rigid balls that rest or slide on each other are approximate; a soft "
           "--contact follows them more closely",
           describe(drift)));
  }
}

void checkSoft(const World& world, const Invariants& start, const EnergyDrift& drift,
               Warnings& warnings) {
  if (abs(drift.change) <= softDriftLimit * drift.scale) return;
  // Verlet's error falls with the square of the step.
  const double shorter = roundDown(world.dt * sqrt(wantedDrift / abs(drift.relative())));
  const bool verlet = std::holds_alternative<Verlet>(world.integrator);
  warnings.push_back(tr(
      verlet
          ? translatable("{drift}, which is numerical error and not physics; --dt {step} is safe")
          : translatable("{drift}, which is numerical error and not physics; --integrator verlet "
                         "with --dt {step} is safe"),
      describe(drift),
      rough(lesser(verlet ? shorter : world.dt, scalesOf(world, start.stored).safeStep))));
}

}  // namespace

EnergyDrift energyDrift(const Invariants& start, const Invariants& now,
                        const Diagnostics& diagnostics) {
  const double before = start.kinetic + start.rotational + start.stored;
  const double after = now.kinetic + now.rotational + now.stored;
  // Under gravity the balls may start at rest, and so their later energy must set the scale.
  const double fromFalling =
      now.workByGravity == 0 ? 0 : greater(abs(now.workByGravity), diagnostics.energy.peakKinetic);
  const double scale = std::max({before, fromFalling, before + now.workByGravity - after});
  return {after - before - now.workByGravity, scale > 0 ? scale : after};
}

Warnings runWarnings(const World& world, const Invariants& start, const Invariants& now,
                     const Diagnostics& diagnostics) {
  Warnings warnings;
  if (diagnostics.unstableFrom)
    warnings.push_back(
        tr("unstable, not physics: from time {time} the run has blown up, or balls pass through "
           "each other",
           rough(*diagnostics.unstableFrom)));
  if (diagnostics.stoppedAt)
    warnings.push_back(tr(
        "by time {time} the energy had grown so large that the balls were stopped where they were",
        rough(*diagnostics.stoppedAt)));
  if (diagnostics.unstableFrom) return warnings;  // The other checks would only repeat it.
  if (const std::optional<WallCrossing>& crossing = diagnostics.firstWallCrossing)
    warnings.push_back(describe(world, *crossing, diagnostics.stiffnessNeeded));
  const EnergyDrift drift =
      worstDrift(world, energyDrift(start, now, diagnostics), diagnostics.energy);
  if (world.material.isRigid()) {
    checkRigid(world, drift, diagnostics, warnings);
  } else {
    checkSoft(world, start, drift, warnings);
  }
  return warnings;
}

}  // namespace locus
