#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/picture/draw/paths.hpp"
#include "core/scene/settings/appearance.hpp"
#include "core/shot/shot.hpp"
#include "core/shot/theory.hpp"
#include "core/shot/touch.hpp"
#include "core/shot/trajectory.hpp"

namespace locus {

/// The time half way through the contact, or for a miss the moment of passing.
inline double middleOfHit(const Setup& setup, const Shot& shot) {
  return meetingTime(setup, shot.offset) + shot.contactTime.value_or(0) / 2;
}

/// A moment as seen from `frame`.
inline Snapshot seenFrom(Frame frame, const Setup& setup, Snapshot moment) {
  if (frame == Frame::Lab) return moment;
  const Motion centre = centreOfMass(setup, moment);
  for (Motion* ball : {&moment.striker, &moment.target}) {
    ball->position -= centre.position;
    ball->velocity -= centre.velocity;
  }
  return moment;
}

/// The dots of one or more shots.
struct Loci {
  Path striker;
  Path target;
  Path centre;

  void add(Frame frame, const Setup& setup, std::span<const Snapshot> moments) {
    for (const Snapshot& inLab : moments) {
      const Snapshot moment = seenFrom(frame, setup, inLab);
      striker.push_back(moment.striker.position);
      target.push_back(moment.target.position);
      centre.push_back(centreOfMass(setup, moment).position);
    }
  }
};

inline Directions directionsIn(Frame frame, const theory::Prediction& predicted) {
  if (frame == Frame::Lab) return {predicted.striker, predicted.target, predicted.separation()};
  const Vec2 parting = predicted.relativeVelocity;
  return {heading(parting), heading(-parting), angleBetween(parting, -parting)};
}

}  // namespace locus
