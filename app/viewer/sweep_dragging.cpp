// What can be dragged in the figure of a shot.

#include "app/viewer/sweep_lab.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/picture/figures/shot_layout.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"

namespace locus {

namespace {

std::string wholeDegrees(Vec2 direction) {
  return fixed(heading(direction).degrees(), 0);
}

}  // namespace

bool SweepLab::grab(Vec2 point, double slack) {
  if (&figure() != &figures::shot) return false;
  const Appearance look = makeAppearance(settings());
  const SweptShot now = results().shotAt(cursor());
  const Setup& setup = now.setup;
  const auto takes = [&](Handle handle, Vec2 centre, double radius) {
    if (length(point - centre) > radius + slack) return false;
    hold_ = Hold{handle, point, offset_, framingOf(results().sweep(), look.frame)};
    setPlaying(false);
    return true;
  };
  const bool inLab = look.frame == Frame::Lab;
  if (inLab && !look.shows(Part::Answer) && allows(settings(), ControlGroup::Guess)) {
    const auto [striker, target] = guessArrows(setup, offset_, look.guess);
    const bool strikerIsNearer = length(point - striker.to) < length(point - target.to);
    if (takes(strikerIsNearer ? Handle::StrikerGuess : Handle::TargetGuess,
              strikerIsNearer ? striker.to : target.to, 2 * slack))
      return true;
  }
  const bool setsVelocity =
      inLab && !cursor().time && !setup.cloth && allows(settings(), &Settings::targetSpeed);
  if (setsVelocity && setup.targetMoves() &&
      takes(Handle::TargetVelocity, setup.targetVelocity * arrowTimeFor(setup), slack))
    return true;
  // The striker is drawn at the start, and at the hit or the time being played.
  for (const double time : {0.0, cursor().time.value_or(middleOfHit(setup, now.shot))}) {
    const Snapshot moment = seenFrom(look.frame, setup, Trajectory(setup, offset_).at(time));
    if (allows(settings(), &Settings::offset) &&
        takes(Handle::Striker, moment.striker.position, setup.striker.radius))
      return true;
  }
  return setsVelocity && takes(Handle::TargetVelocity, {}, setup.target.radius);
}

void SweepLab::dragTargetVelocity(Vec2 point) {
  const Setup setup = results().shotAt(cursor()).setup;
  // An arrow that ends near the target's centre brings it to rest.
  const bool rests = length(point) < setup.target.radius / 2;
  edit(&Settings::targetHeading, rests ? "" : wholeDegrees(point));
  edit(&Settings::targetSpeed,
       rests ? "" : exact(roundedTo(length(point) / arrowTimeFor(setup), setup.speed / 50)));
}

void SweepLab::drag(Vec2 point) {
  if (!hold_) return;
  const Setup setup = results().shotAt(cursor()).setup;
  const auto [striker, target] = guessArrows(setup, offset_, {});
  switch (hold_->handle) {
    case Handle::StrikerGuess:
      edit(&Settings::guessStriker, wholeDegrees(point - striker.from));
      break;
    case Handle::TargetGuess:
      edit(&Settings::guessTarget, wholeDegrees(point - target.from));
      break;
    case Handle::TargetVelocity:
      dragTargetVelocity(point);
      break;
    case Handle::Striker: {
      const double farthest = 1.25 * setup.reach();  // A little beyond a miss.
      const double offset = hold_->offset + dot(point - hold_->grip, setup.toLab({0, 1}));
      scrubOffset(roundedTo(std::clamp(offset, -farthest, farthest), setup.reach() / 100));
    }
  }
}

}  // namespace locus
