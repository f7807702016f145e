#pragma once

#include <string>
#include <string_view>

namespace locus {

/// Refuses TOML that nests too deeply or holds too many values, before the parser sees it: toml++
/// overflows the stack on a key of very many parts, and takes about 100 bytes for each value.
void guardToml(std::string_view text, const std::string& name);

}  // namespace locus
