#pragma once

#include <span>
#include <vector>

#include "core/lab/flight.hpp"
#include "core/lab/shot.hpp"
#include "core/lab/touch.hpp"
#include "core/picture/paths.hpp"
#include "core/scene/appearance.hpp"

namespace locus {

inline Motion centreOfMass(const Setup& setup, const Moment& moment) {
  const double share = setup.target.mass / setup.totalMass();
  const Motion& striker = moment.striker;
  return {striker.position + (moment.target.position - striker.position) * share,
          striker.velocity + (moment.target.velocity - striker.velocity) * share};
}

/// The time half way through the contact, or for a miss the moment of passing.
inline double middleOfHit(const Setup& setup, const Shot& shot) {
  const std::optional<Touch> touch = firstTouch(setup, shot.offset);
  return touch ? touch->time + shot.contactTime.value_or(0) / 2 : setup.distance / setup.speed;
}

/// A moment as seen from `frame`.
inline Moment seenFrom(Frame frame, const Setup& setup, Moment moment) {
  if (frame == Frame::Lab) return moment;
  const Motion centre = centreOfMass(setup, moment);
  for (Motion* ball : {&moment.striker, &moment.target}) {
    *ball = {ball->position - centre.position, ball->velocity - centre.velocity};
  }
  return moment;
}

/// The dots of one or more shots.
struct Loci {
  Path striker;
  Path target;
  Path centre;

  void add(Frame frame, const Setup& setup, std::span<const Moment> moments) {
    for (const Moment& inLab : moments) {
      const Moment moment = seenFrom(frame, setup, inLab);
      striker.push_back(moment.striker.position);
      target.push_back(moment.target.position);
      centre.push_back(centreOfMass(setup, moment).position);
    }
  }
};

}  // namespace locus
