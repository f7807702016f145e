#pragma once

#include "core/tracks/read/columns.hpp"

/// The TSV export of Qualisys Track Manager: a preamble of keys and values, perhaps a row of
/// headings, and then X, Y and Z of each marker or rigid body in millimetres.
namespace locus {

bool isQualisys(std::string_view text);
std::pair<TextTable, Columns> qualisysLayout(std::string_view text, const std::string& name);

}  // namespace locus
