#pragma once

#include <string>

#include "core/physics/world/world.hpp"
#include "core/scene/settings/appearance.hpp"
#include "core/shot/shot.hpp"

/// Numbers and settings as figures print them.
namespace locus {

/// A recording's name without its folders.
inline std::string recordingLabel(const std::string& name) {
  return name.substr(name.rfind('/') + 1);
}

/// With a true minus sign, and the language's decimal mark.
std::string numberLabel(double value, int digits = 4);

/// The same with its unit, if there is one.
std::string quantityLabel(double value, const Units& units, Dimension dimension, int digits = 4);
std::string degreesLabel(Angle angle, int decimals);

/// The separation, or the outcome if there is none.
std::string separationLabel(Frame frame, const Setup& setup, const Shot& shot);

/// An angle's label with its frame, unless that is the lab, which needs no mention.
std::string inFrame(Frame frame, const std::string& angle);

/// As in "speed 2 m/s".
std::string speedLabel(double speed, const Units& units, int digits = 3);

/// The settings in a line.
std::string setupCaption(const Setup& setup, const Units& units = {});
std::string worldCaption(const World& world, const Units& units = {});

/// Which shot a figure shows, as in "mass 2, offset 30".
std::string shotLabel(double offset, const Appearance& look);
std::string valueLabel(const Variation& variation, double value, const Units& units);

/// What stuck balls do, in a line.
std::string stuckLabel(const Setup& setup, const Shot& shot, const Units& units);

}  // namespace locus
