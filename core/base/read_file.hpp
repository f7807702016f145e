#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace locus {

/// The bytes of a file or a pipe, or a refusal if there are more than `most`.
std::string readFile(const std::filesystem::path& path, std::size_t most);

}  // namespace locus
