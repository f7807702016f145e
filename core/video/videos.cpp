#include "core/video/videos.hpp"

#include <filesystem>

#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/video/simulated_film.hpp"

namespace locus {
namespace {

/// Seconds. A frame's time may come out this differently after a seek.
constexpr double timeRounding = 4e-4;

void renderExample(VideoJob& job) {
  const SimulatedFilm film;
  job.begin(boundsOf(film.frame(0)).max, film.timeOf(film.frameCount()));
  for (std::size_t i = 0; i < film.frameCount(); ++i) {
    if (film.timeOf(i) >= job.from && film.timeOf(i) <= job.to)
      job.add(film.timeOf(i), film.frame(i));
  }
  job.end();
}

}  // namespace

Excerpt::Excerpt(std::string file, std::vector<double> wanted)
    : VideoJob(std::move(file), wanted.front() - timeRounding, wanted.back() + timeRounding),
      times(std::move(wanted)) {}

void Excerpt::take(double time, Image frame) {
  const auto reached = static_cast<std::size_t>(
      std::ranges::upper_bound(times, time + timeRounding) - times.begin());
  if (reached > frames.size())
    frames.resize(reached, std::make_shared<const Image>(std::move(frame)));
}

void Videos::start(const std::shared_ptr<VideoJob>& job) {
  running_ = job;
  if (job->name == exampleFilmName) {
    renderExample(*job);
  } else {
    decode_(job);
  }
  if (job->isDone()) running_.reset();
}

std::shared_ptr<const Footage> Videos::footage(const std::string& name,
                                               const std::vector<TrackPoint>& pointers) {
  std::shared_ptr<Tracker>& tracker = trackers_[name];
  if (tracker && tracker->isDone() && tracker->footage().pointers != pointers) tracker.reset();
  if (!tracker && !running_) start(tracker = std::make_shared<Tracker>(name, pointers));
  if (!tracker || !tracker->isDone()) return nullptr;
  if (!tracker->error().empty()) throw Error(tracker->error());
  return {tracker, &tracker->footage()};
}

std::shared_ptr<const Excerpt> Videos::excerpt(const std::string& name,
                                               const std::vector<double>& times) {
  constexpr std::size_t mostKept = 4;
  const auto wanted = std::ranges::find_if(
      excerpts_, [&](const auto& one) { return one->name == name && one->times == times; });
  if (wanted != excerpts_.end()) {
    std::rotate(excerpts_.begin(), wanted, wanted + 1);
  } else if (!running_) {
    start(excerpts_.emplace_front(std::make_shared<Excerpt>(name, times)));
    if (excerpts_.size() > mostKept) excerpts_.pop_back();
  }
  for (const std::shared_ptr<Excerpt>& one : excerpts_) {
    if (one->name == name && one->times.size() == times.size() && one->isDone() &&
        one->error().empty())
      return one;
  }
  return nullptr;
}

std::optional<double> Videos::progress() const {
  return std::dynamic_pointer_cast<Tracker>(running_) ? std::optional(running_->progress())
                                                      : std::nullopt;
}

bool Videos::takeNews() {
  if (!running_ || !(running_->isDone() || running_->cancelled)) return false;
  running_.reset();
  return true;
}

void Videos::stop() {
  if (running_) forget(std::string(running_->name));
}

void Videos::forget(const std::string& name) {
  if (running_ && running_->name == name) running_->cancelled = true;
  trackers_.erase(name);
  std::erase_if(excerpts_, [&](const auto& one) { return one->name == name; });
}

bool isVideoName(const std::string& path) {
  return path == exampleFilmName ||
         contains(videoExtensions, lowerCase(std::filesystem::path(path).extension().string()));
}

}  // namespace locus
