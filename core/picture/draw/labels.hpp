#pragma once

#include <string>

#include "core/lab/shot.hpp"
#include "core/physics/world/world.hpp"
#include "core/scene/settings/appearance.hpp"

/// Numbers and settings as figures print them.
namespace locus {

/// With a true minus sign.
std::string numberLabel(double value, int digits = 4);

std::string degreesLabel(Angle angle, int decimals);

/// The separation, or "head-on" or "miss".
std::string separationLabel(Frame frame, const Setup& setup, const Shot& shot);

/// Nothing for the lab frame, which needs no mention; otherwise words that start with a space.
std::string frameLabel(Frame frame);

/// The settings in a line.
std::string setupCaption(const Setup& setup);
std::string worldCaption(const World& world);

}  // namespace locus
