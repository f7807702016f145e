#include "core/video/tracker.hpp"

#include <numeric>

#include "core/video/sheet.hpp"

namespace locus {
namespace {

/// A key frame serves for this many frames, after which hands and shadows have changed too much of
/// it.
constexpr std::size_t keyFrames = 40;

double changeBetween(const Image& before, const Image& now) {
  if (before.bytes.size() != now.bytes.size()) return infinity;
  // A lamp's flicker is no change. The gain is in 256ths.
  const auto gain = static_cast<int>(256 * std::min(gainOf(now, {}, before).brightness(), 2.0F));
  const auto beyondNoise = [gain](int one, int other) {
    return std::max(0,
                    std::abs(one - other * gain / 256) - static_cast<int>(tracking::leastContrast));
  };
  return std::inner_product(before.bytes.begin(), before.bytes.end(), now.bytes.begin(), 0,
                            std::plus(), beyondNoise);
}

}  // namespace

void Tracker::take(double time, Image frame) {
  Held now{time, std::move(frame)};
  now.half = halved(now.whole);
  now.change = arrived_.empty() ? infinity : changeBetween(arrived_.back().half, now.half);
  arrived_.push_back(std::move(now));
  if (arrived_.size() > tracking::mostRepeats) holdNext();
}

void Tracker::holdNext() {
  Held now = std::move(arrived_.front());
  arrived_.pop_front();
  double after = arrived_.empty() ? infinity : 0;
  for (const Held& later : arrived_) after = greater(after, later.change);
  const bool repeats =
      now.change < tracking::repeatChange * lesser(std::ranges::max(lastChanges_), after);
  std::rotate(lastChanges_.begin(), lastChanges_.begin() + 1, lastChanges_.end());
  lastChanges_.back() = now.change < infinity ? now.change : 0;
  footage_.repeats += repeats ? 1 : 0;
  if (repeats) return;

  if (!held_.empty() && (held_.back().half.width != now.half.width || now.change == infinity ||
                         typicalChange(held_.back().half, now.half) > tracking::cutChange))
    track(held_.size());
  if (!held_.empty()) {
    const CameraMotion::Alignment found = camera_.value().align(now.half);
    now.pose = Homography::scaling({2, 2})
                   .after(found.pose)
                   .after(Homography::scaling({0.5, 0.5}))
                   .after(keyPose_);
    now.moved = found.moved;
  }
  if (held_.empty() || ++sinceKey_ == keyFrames) {
    camera_.emplace(now.half);
    keyPose_ = now.pose;
    sinceKey_ = 0;
  }
  const std::size_t room =
      std::min(tracking::heldBytes / (now.whole.bytes.size() + now.half.bytes.size()),
               tracking::mostHeldFrames);
  held_.push_back(std::move(now));
  if (held_.size() >= room) track(room * 3 / 4);
}

void Tracker::track(std::size_t count) {
  // A camera that seems to move in only a few frames is at rest, and something large is passing.
  const bool isHandHeld =
      3 * static_cast<std::size_t>(std::ranges::count(held_, true, &Held::moved)) > held_.size();
  const Held& first = held_.front();
  const Homography toFile =
      Homography::scaling({fileSize().x / first.whole.width, fileSize().y / first.whole.height});
  const Homography toSteady = toFile.after(steadyPose_.inverse());
  std::vector<AlignedFrame> frames;
  for (const Held& one : held_) {
    const Homography pose = isHandHeld ? one.pose.after(first.pose.inverse()) : Homography{};
    frames.push_back(
        {&one.whole, &one.half, pose, gainOf(one.half, halved(pose), first.half), one.time});
    if (frames.size() <= count)
      footage_.frames.push_back({one.time, toFile.after(pose).after(toSteady.inverse())});
  }
  std::vector<PointedPlace> pointed;
  for (const TrackPoint& pointer : footage_.pointers) {
    // A pointer's time is rounded, and may be that of a repeat.
    const auto shown =
        std::ranges::upper_bound(frames, pointer.time + 1e-3, {}, &AlignedFrame::time);
    if (shown != frames.begin() && (shown != frames.end() || count == frames.size()))
      pointed.push_back({static_cast<std::size_t>(shown - frames.begin() - 1),
                         toFile.after((shown - 1)->pose).inverse()(pointer.position)});
  }
  // A scene of very few frames is a fade, and each of those would need a background.
  if (frames.size() >= tracking::leastFrames) {
    std::optional<AlignedFrame> earlier;
    if (background_)
      earlier = {&background_->whole(), &background_->half(), toBackground_,
                 gainOf(background_->half(), halved(toBackground_), first.half)};
    background_ = Background(frames, earlier);
    follower_.follow(frames, *background_, pointed);
    survey(*background_, toSteady);
    follower_.settle(count, toSteady);
  }
  if (count < frames.size()) {
    steadyPose_ = frames[count].pose.after(steadyPose_);
    toBackground_ = frames[count].pose.inverse();
  } else {
    steadyPose_ = {};
    background_.reset();
  }
  held_.erase(held_.begin(), held_.begin() + static_cast<std::ptrdiff_t>(count));
}

/// The table is surveyed in the stretch where balls move most, which is during the shot.
void Tracker::survey(const Background& background, const Homography& toSteady) {
  const std::vector<SeenDisc> moving = follower_.movingDiscs();
  if (moving.size() <= 2 * mostMoving_) return;
  mostMoving_ = moving.size();
  const Vec2 middle = boundsOf(background.whole()).centre();
  const SeenDisc& central = *std::ranges::min_element(
      moving, {}, [&](const SeenDisc& disc) { return length(disc.centre - middle); });
  footage_.resting = locateResting(background, central);
  for (SeenDisc& disc : footage_.resting) disc = disc.mapped(toSteady);
  footage_.sheet = findSheet(background.half(), central.centre / 2);
  if (!footage_.sheet) return;
  for (Vec2& corner : *footage_.sheet) corner = toSteady(corner * 2);
}

void Tracker::finish() {
  while (!arrived_.empty()) holdNext();
  track(held_.size());
  footage_.isCutShort = isCutShort;
  footage_.name = name;
  footage_.size = fileSize();
  footage_.traces = follower_.takeTraces();
}

}  // namespace locus
