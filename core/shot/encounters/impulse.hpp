#pragma once

#include "core/physics/world/table_shot.hpp"
#include "core/shot/encounter.hpp"

namespace locus {

/// Rigid balls, whose hit is an impulse at one instant. They may go on over cloth.
std::unique_ptr<const Encounter> encounterUnder(Rigid law, const Setup& setup);

/// Both balls just after such a hit.
Snapshot afterRigidHit(const Setup& setup, double offset, const Touch& touch);

/// The rest of the shot, as a world of two balls on a table. Its times count from the hit.
TableShot playOnTable(const Setup& setup, const Snapshot& afterHit);

/// The closed form for such a hit on a target at rest.
theory::Prediction predictImpulse(const Setup& setup, double offset);

}  // namespace locus
