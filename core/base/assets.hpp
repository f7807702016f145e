#pragma once

#include <span>
#include <string_view>

namespace locus {

/// A file that core/embed.cmake built into the program.
struct Asset {
  std::string_view name;  ///< The file's name, without its folder.
  std::string_view bytes;
};

std::span<const Asset> allAssets();

/// The bytes of an embedded file. A name that was not embedded is a programming error.
std::string_view asset(std::string_view name);

}  // namespace locus
