#include <algorithm>
#include <deque>

#include "core/output/animation.hpp"
#include "core/output/still.hpp"

namespace locus {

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
  for (OutputFile& file : files) file.commit();
}

}  // namespace locus
