#pragma once

#include <cstdint>

#include "app/autosave_file.hpp"
#include "app/desktop_host.hpp"
#include "app/viewer/viewer.hpp"

namespace locus {

enum class Shading : std::uint8_t { Smooth, Plain };

/// Runs the window until the user quits. Refuses if there is no display, or none was built in.
void showWindow(Viewer& viewer, DesktopHost& host, Shading shading, AutosaveFile& autosave);

}  // namespace locus
