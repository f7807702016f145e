#pragma once

#include <string>
#include <vector>

#include "app/cli/command.hpp"

namespace locus {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

/// Reads the words after the program's name. If the first is not a command, they are for `view`.
Invocation parseCommandLine(std::vector<std::string> words);

}  // namespace locus
