#pragma once

#include "core/shot/encounter.hpp"

namespace locus {

/// Rigid balls, whose hit is an impulse at one instant. They may go on over cloth.
std::unique_ptr<const Encounter> encounterUnder(Rigid law, const Setup& setup);

/// Both balls just after such a hit.
Snapshot afterRigidHit(const Setup& setup, double offset, const Touch& touch);

/// The closed form for such a hit on a target at rest.
theory::Prediction predictImpulse(const Setup& setup, double offset);

}  // namespace locus
