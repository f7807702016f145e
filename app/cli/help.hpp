#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/cli/command.hpp"

namespace locus {

inline constexpr std::string_view tagline =
    "a collision lab: watch, export and verify that equal masses part at 90 degrees";

struct FlagHelp {
  std::string_view name;
  char letter = 0;
  std::string valueName;  ///< Empty for a switch; choices are parted by '|'.
  std::string help;
  bool shared = false;  ///< Whether these are the words of the settings table.
};

/// A command's options, then its settings.
std::vector<FlagHelp> flagsOf(const Command& command);

std::string overview();
std::string helpFor(const Command& command);

/// `text` in lines of at most 100 columns, each after `indent` spaces but the first, which is taken
/// to start there.
std::string wrapped(std::string_view text, std::size_t indent);

}  // namespace locus
