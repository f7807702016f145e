#include "core/video/tracker.hpp"

#include <numeric>
#include <utility>

#include "core/video/sheet.hpp"

namespace locus {
namespace {

/// A key frame serves for this many frames, after which hands and shadows have changed too much of
/// it.
constexpr std::size_t keyFrames = 40;

std::vector<SeenDisc> mappedDiscs(std::vector<SeenDisc> discs, const Homography& map) {
  for (SeenDisc& disc : discs) {
    disc.radius *= sqrt(map.areaScale(disc.centre));
    disc.centre = map(disc.centre);
  }
  return discs;
}

double changeBetween(const std::vector<std::uint8_t>& before,
                     const std::vector<std::uint8_t>& now) {
  const auto beyondNoise = [](int one, int other) {
    return std::max(0, std::abs(one - other) - static_cast<int>(tracking::leastContrast));
  };
  return before.size() == now.size() ? std::inner_product(before.begin(), before.end(), now.begin(),
                                                          0, std::plus(), beyondNoise)
                                     : infinity;
}

}  // namespace

void Tracker::take(double time, Image frame) {
  Held now{time, std::move(frame)};
  now.half = halved(now.whole);
  if (!held_.empty()) {
    const Image& before = held_.back().half;
    if (before.width != now.half.width || before.height != now.half.height ||
        typicalChange(before, now.half) > tracking::cutChange)
      endScene();
  }
  if (!held_.empty()) {
    const CameraMotion::Alignment found = camera_->align(now.half);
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
  // One frame is tracked for each that arrives, so the decoder never waits long.
  if (!part_ && held_.size() >= room) beginPart(room / 2);
  if (part_) locateNext();
}

void Tracker::linkNext() {
  const Located& next = located_.front();
  double after = 0;
  for (std::size_t i = 1; i < located_.size(); ++i) after = greater(after, located_[i].change);
  if (next.change < tracking::repeatChange * lesser(std::ranges::max(lastChanges_), after)) {
    ++footage_.repeats;
  } else {
    linker_.add(next.frame.time, next.discs);
    footage_.frames.push_back(next.frame);
  }
  std::rotate(lastChanges_.begin(), lastChanges_.begin() + 1, lastChanges_.end());
  lastChanges_.back() = next.change;
  located_.pop_front();
}

void Tracker::beginPart(std::size_t count) {
  // A camera that seems to move in only a few frames is at rest, and something large is passing.
  const bool isHandHeld =
      3 * static_cast<std::size_t>(std::ranges::count(held_, true, &Held::moved)) > held_.size();
  const Held& first = held_.front();
  std::vector<AlignedFrame> frames;
  for (const Held& one : held_) {
    const Homography pose = isHandHeld ? one.pose.after(first.pose.inverse()) : Homography{};
    frames.push_back({&one.whole, &one.half, pose, gainOf(one.half, halved(pose), first.half)});
  }
  const Homography toFile =
      Homography::scaling({fileSize().x / first.whole.width, fileSize().y / first.whole.height});
  part_ = Part{Background(frames),
               {frames.begin(), frames.begin() + static_cast<std::ptrdiff_t>(count)},
               toFile,
               toFile.after(steadyPose_.inverse())};
  steadyPose_ = count < held_.size() ? frames[count].pose.after(steadyPose_) : Homography{};
}

void Tracker::locateNext() {
  Part& part = part_.value();
  const AlignedFrame& frame = part.waiting.front();
  Foreground foreground = part.background.foregroundOf(frame);
  const std::vector<SeenDisc> discs = locateDiscs(frame, part.background, foreground);
  std::copy_if(discs.begin(), discs.end(), std::back_inserter(part.round),
               [](const SeenDisc& disc) {
                 return disc.roundness > 0.95 && length(disc.stretch) < tracking::ballStretch;
               });
  located_.push_back(
      {{held_.front().time, part.toFile.after(frame.pose).after(part.toSteady.inverse())},
       mappedDiscs(discs, part.toSteady),
       changeBetween(lastContrasts_, foreground.contrasts)});
  lastContrasts_ = std::move(foreground.contrasts);
  if (located_.size() > tracking::mostRepeats) linkNext();
  held_.pop_front();
  part.waiting.pop_front();
  if (part.waiting.empty()) endPart();
}

/// The table is surveyed in the part where balls are seen most, which is during the shot.
void Tracker::endPart() {
  const Part part = std::exchange(part_, std::nullopt).value();
  if (part.round.size() <= 2 * mostRound_) return;
  mostRound_ = part.round.size();
  const Vec2 middle = boundsOf(part.background.whole()).centre();
  const SeenDisc& central = *std::ranges::min_element(
      part.round, {}, [&](const SeenDisc& disc) { return length(disc.centre - middle); });
  footage_.resting = mappedDiscs(locateResting(part.background, central), part.toSteady);
  footage_.sheet = findSheet(part.background.half(), central.centre / 2);
  if (!footage_.sheet) return;
  for (Vec2& corner : *footage_.sheet) corner = part.toSteady(corner * 2);
}

void Tracker::endScene() {
  while (part_ || held_.size() >= tracking::leastFrames) {
    if (!part_) beginPart(held_.size());
    locateNext();
  }
  while (!located_.empty()) linkNext();
  for (const Held& one : held_) footage_.frames.push_back({one.time});
  held_.clear();
  linker_.endTraces();
}

void Tracker::finish() {
  footage_.isCutShort = isCutShort;
  endScene();
  footage_.name = name;
  footage_.size = fileSize();
  footage_.traces = linker_.takeTraces();
}

}  // namespace locus
