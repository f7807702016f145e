#pragma once

#include "core/base/progress.hpp"
#include "core/video/video_job.hpp"

namespace locus {

/// Feeds a job with the frames of its file and ends it. ffmpeg decodes, and must be on the PATH.
void decodeVideo(VideoJob& job, const std::string& path, const Progress& progress = noProgress);

}  // namespace locus
