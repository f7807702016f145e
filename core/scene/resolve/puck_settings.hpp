#pragma once

#include "core/scene/scene.hpp"
#include "core/scene/settings/settings.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/measure/measurement.hpp"

namespace locus {

/// The masses of measured pucks, and their radii if any were given.
Pucks makePucks(const Settings& settings);

/// The contact of a sweep's scene, to predict recordings with.
Setup modelIn(const Scene& scene);

/// A sweep with these pucks and this rigid contact, paused on the same hit if `paused`.
Scene sceneOf(const EquivalentShot& shot, bool paused);

}  // namespace locus
