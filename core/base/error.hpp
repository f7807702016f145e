#pragma once

#include <stdexcept>
#include <string>
#include <vector>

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

/// Throws `message` in the current language, with its values put in as `tr` does.
template <class... Values>
[[noreturn]] void fail(Sentence<sizeof...(Values)> message, const Values&... values) {
  throw Error(filledIn(message.english, {fmt::to_string(values)...}));
}

/// The same after the place of the mistake, such as "--mass" or "shot.toml:3:9".
template <class... Values>
[[noreturn]] void failAt(std::string_view place, Sentence<sizeof...(Values)> message,
                         const Values&... values) {
  throw Error(std::string(place) + ": " + filledIn(message.english, {fmt::to_string(values)...}));
}

[[noreturn]] inline void failExpecting(std::string_view place, std::string_view value,
                                       std::string_view allowed) {
  failAt(place, "{value} is not allowed; expected {allowed}", value, allowed);
}

/// What the user should know about a job that can still be done.
using Warnings = std::vector<std::string>;

}  // namespace locus
