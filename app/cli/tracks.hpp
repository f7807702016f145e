#pragma once

#include <optional>

#include "app/cli/command.hpp"
#include "core/scene/track_source.hpp"
#include "core/tracks/measured_files.hpp"

/// The flags for reading tracks, which `measure` and `view` share.
namespace locus {

inline constexpr Option columnsOption{"columns", "LIST",
                                      "for tracks: the headings or numbers of t, x1, y1, x2 and "
                                      "y2, in that order; or a label for each "
                                      "of the file's columns, as in t,x1,x2,-,y1,y2"};
inline constexpr Option decimalOption{
    "decimal", "point|comma", "for tracks: the decimal mark, if the file leaves it in doubt"};
inline constexpr Option pucksOption{
    "pucks", "NAME,NAME", "for tracks: the two centre markers, if locus does not find them itself"};

/// Recordings have their own sizes, and no cloth.
inline const auto puckSettings = std::to_array<OwnSetting>(
    {{&Settings::radius,
      "the striker's radius, in the file's unit (default: the target's if given, or else none is "
      "assumed)"},
     {&Settings::targetRadius,
      "the target's radius (default: the striker's if given, or else none is assumed)"},
     {&Settings::inertia, "moment of inertia over mass x radius^2", "0.5"}});

/// The files that the command line names, and what it says about them.
TrackSource trackSource(const Arguments& arguments, std::optional<double> fps);

/// Measures them, and prints their errors and warnings.
MeasuredFiles measureAndTell(const TrackSource& source, const Settings& settings);

}  // namespace locus
