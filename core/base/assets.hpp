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

/// Which of a language's plural forms goes with the number `n`, by the rule in its PO file.
std::size_t pluralForm(std::string_view language, std::size_t n);

/// The bytes of an embedded file. A name that was not embedded is a programming error.
std::string_view asset(std::string_view name);

}  // namespace locus
