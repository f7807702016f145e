#include <algorithm>
#include <deque>
#include <filesystem>
#include <system_error>

#include "core/base/text.hpp"
#include "core/output/animation.hpp"
#include "core/output/still.hpp"

namespace locus {

namespace {

/// Only a name that is a link can be the same file as another.
void checkFramesAreSeparateFiles(const FramePattern& pattern, std::size_t frames) {
  namespace fs = std::filesystem;
  for (std::size_t i = 0; i < frames; ++i) {
    std::error_code missing;
    if (!fs::is_symlink(pattern(i), missing) &&
        (fs::hard_link_count(pattern(i), missing) < 2 || missing))
      continue;
    for (std::size_t other = 0; other < frames; ++other) {
      if (other == i || !sameFile(pattern(i), pattern(other))) continue;
      fail("{} and {} are one file, so a frame would be lost; remove the link",
           inQuotes(pattern(i).string()), inQuotes(pattern(other).string()));
    }
  }
}

}  // namespace

std::optional<FramePattern> FramePattern::in(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || name[end] != 'd' || end - at > 3) continue;
    FramePattern pattern;
    pattern.before_ = (path.parent_path() / name.substr(0, at)).string();
    pattern.after_ = name.substr(end + 1);
    if (end > at + 1) pattern.digits_ = std::max(1, name[end - 1] - '0');
    return pattern;
  }
  return std::nullopt;
}

std::filesystem::path FramePattern::operator()(std::size_t frame) const {
  return fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
}

void writePngFrames(const FramePattern& pattern, const Animation& animation) {
  const Film& film = animation.film;
  const auto batch = static_cast<std::size_t>(std::min(animation.threads.count, 4));
  checkFramesAreSeparateFiles(pattern, film.length);
  std::deque<OutputFile> files;
  for (std::size_t first = 0; first < film.length; first += batch) {
    std::vector<Picture> pictures;
    for (std::size_t i = first; i < std::min(first + batch, film.length); ++i) {
      files.emplace_back(pattern(i));
      pictures.push_back(film.frame(i).picture);
    }
    parallelFor(pictures.size(), animation.threads, [&](std::size_t i) {
      files[first + i].write(encodeStill(ImageFormat::Png, pictures[i], animation.metadata));
      files[first + i].seal();
    });
    animation.progress(static_cast<double>(first) / static_cast<double>(film.length));
  }
  const auto deferred = deferInterrupts();
  for (OutputFile& file : files) file.commit();
}

}  // namespace locus
