#pragma once

#include "app/cli/command.hpp"
#include "core/picture/image_format.hpp"
#include "core/scene/lab/lab_results.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/video/videos.hpp"

namespace locus {

/// Those of `measuringSettings` that mean something else for a recording than for a shot.
std::vector<OwnSetting> ownSettingsOfRecordings();

/// A video's strobe picture costs a second decoding, so it is made only where it is wanted.
enum class Strobes : std::uint8_t { Skipped, Made };

/// The recordings in the files, folders and zip files that the command line names, with its flags
/// laid over their answers. Files are read on several threads.
LabWork readOperands(const Arguments& arguments, Strobes strobes);

/// Reads each video at once, when it is asked for.
Videos videosOnThisThread();

/// Prints the errors, the warnings and the notes.
void tellOf(const MeasuredFiles& work);

}  // namespace locus
