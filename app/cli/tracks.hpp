#pragma once

#include "app/cli/command.hpp"
#include "core/tracks/class_work.hpp"

/// The flags for reading tracks, which `measure` and `view` share.
namespace locus {

inline constexpr Option columnsOption{"columns", "LIST",
                                      "for tracks: the headings or numbers of t, x1, y1, x2 and "
                                      "y2, in that order; or a label for each "
                                      "of the file's columns, as in t,x1,x2,-,y1,y2"};
inline constexpr Option decimalOption{
    "decimal", "point|comma", "for tracks: the decimal mark, if the file leaves it in doubt"};

/// Measures the files that the command line names, and prints their errors and warnings.
ClassWork measureOperands(const Arguments& arguments, std::optional<double> fps);

/// The `locus measure` that reads the same files in the same way, without its settings.
std::string measureCommandLine(const Arguments& arguments);

}  // namespace locus
