#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

namespace locus {

/// The bytes of a file or a pipe, or a refusal if there are more than `most`.
std::string readFile(const std::filesystem::path& path, std::size_t most);

/// `readFile`, or whatever stands for it where there is no file system.
using FileReader = std::function<std::string(const std::filesystem::path&, std::size_t most)>;

}  // namespace locus
