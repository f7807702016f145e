#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/language.hpp"

namespace locus {

/// Bad input, or a job that could not be done. The message is written for the user: it names the
/// value, where it came from and what is allowed.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A contact that cannot stop the balls. The controls answer it by choosing the stiffness
/// themselves.
class TooSoft : public Error {
public:
  using Error::Error;
};

/// Throws `message` in the current language. Each argument takes the place of one plain {}.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  const fmt::string_view english = message;
  throw Error(trInOrder({english.data(), english.size()},
                        {fmt::format("{}", std::forward<Args>(args))...}));
}

/// What the user should know about a job that can still be done.
using Warnings = std::vector<std::string>;

}  // namespace locus
