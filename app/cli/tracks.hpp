#pragma once

#include "app/cli/command.hpp"
#include "app/desktop_host.hpp"
#include "core/picture/image_format.hpp"
#include "core/scene/resolve/recording_settings.hpp"

namespace locus {

/// Those of `measuringSettings` that mean something else for a recording than for a shot.
std::vector<OwnSetting> ownSettingsOfRecordings();

/// The files that the command line names.
std::vector<RecordedFile> readOperands(const Arguments& arguments, DesktopHost& host);

/// Prints the errors and warnings.
void tellOf(const MeasuredFiles& work);

}  // namespace locus
