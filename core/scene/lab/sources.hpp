#pragma once

#include "core/scene/lab/document.hpp"
#include "core/video/videos.hpp"

namespace locus {

/// The recordings of a lab file, or else one recording for this file. A video is left waiting for
/// `readVideo`. A file that cannot be read gives a recording that says why.
LabWork openRecordings(const std::string& path, const std::function<std::string()>& bytes);

/// Whether it is a video that is not yet read, or one at hand in which the user has pointed at a
/// ball that was not followed.
bool needsTracking(const LabRecording& recording);

/// Fills in such a video, and returns true, if `videos` has read it by now.
bool readVideo(const LabRecording& recording, Videos& videos);

/// Whether a file's name suggests a video or a table.
bool looksLikeRecording(const std::string& path);

}  // namespace locus
