#pragma once

#include <string>

#include "core/lab/shot.hpp"

/// Numbers and settings as figures print them.
namespace locus {

/// With a true minus sign.
std::string numberLabel(double value, int digits = 4);

std::string degreesLabel(Angle angle, int decimals);

/// The separation, or "head-on" or "miss".
std::string separationLabel(const Shot& shot);

/// "spring, stiffness 1 · restitution 0.9"
std::string materialCaption(const Material& material);

std::string setupCaption(const Setup& setup);

}  // namespace locus
