#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/scene/settings/settings.hpp"
#include "core/tracks/read/track.hpp"

namespace locus {

/// Files of tracks, and how to read them.
struct TrackSource {
  std::vector<std::string> paths;
  ReadingHints hints;
};

/// The settings that apply to measured shots and their pictures.
inline constexpr auto measuringSettings =
    std::to_array<Field>({&Settings::masses, &Settings::inertia, &Settings::mass,
                          &Settings::targetMass, &Settings::radius, &Settings::targetRadius,
                          &Settings::figure, &Settings::size, &Settings::theme, &Settings::title,
                          &Settings::zoom, &Settings::panX, &Settings::panY, &Settings::threads});

/// The `locus measure` command that reads these files in the same way, and draws the same picture.
std::string measureCommandLine(const TrackSource& source, Settings settings);

}  // namespace locus
