#pragma once

#include "core/picture/figures/figure_table.hpp"
#include "core/scene/settings/appearance.hpp"
#include "core/scene/settings/settings.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// Those that can be drawn of any of `subjects`, in the table's order.
Figures figuresOf(std::initializer_list<Subject> subjects);
std::vector<std::string_view> namesOf(const Figures& some);

/// The figure that the settings name. Refuses an unknown name.
const Figure& figureIn(const Settings& settings);

/// Refuses a figure, or a way of showing it, that the subject does not have.
void checkPicture(const Settings& settings, Subject subject);

Appearance makeAppearance(const Settings& settings);

}  // namespace locus
