#include "core/physics/world/rigid/tabletop.hpp"

#include "core/physics/world/rigid/time_of_impact.hpp"

namespace locus {
namespace {

constexpr Rect wholePlane{{-infinity, -infinity}, {infinity, infinity}};

}  // namespace

Tabletop::Tabletop(RigidBodies& bodies, HitSink sink, TableShot* record)
    : bodies_(&bodies),
      table_(&bodies.world->table.value()),
      sink_(std::move(sink)),
      record_(record),
      states_(bodies.count + 1) {
  const Walls& walls = bodies.world->walls;
  walls_.reserve(4 + walls.segments.size());
  walls_.assign(4, wholePlane);
  if (walls.box) {
    walls_[0].max.x = walls.box->min.x;
    walls_[1].min.x = walls.box->max.x;
    walls_[2].max.y = walls.box->min.y;
    walls_[3].min.y = walls.box->max.y;
  }
  for (const Segment& wall : walls.segments)
    walls_.emplace_back(Rect{wall.from, wall.from}).include(wall.to);
  if (record_ != nullptr) record_->paths.resize(bodies.count);
  for (std::uint32_t ball = 0; ball < bodies.count; ++ball)
    begin(ball, 0, bodies.world->balls[ball].start);
}

void Tabletop::begin(std::uint32_t ball, double time, const Motion& start) {
  const double inertia = bodies_->world->inertiaOf(bodies_->world->balls[ball]);
  states_[ball].path = {table_->surfaceFor(bodies_->radius[ball], inertia), time, start};
  if (record_ != nullptr) record_->paths[ball].push_back(states_[ball].path);
  enterState(ball, time);
}

void Tabletop::enterState(std::uint32_t ball, double time) {
  State& state = states_[ball];
  const Motion now = state.path.at(time);
  const Vec2 acceleration = state.path.accelerationAt(time);
  bodies_->position[ball] = now.position;
  bodies_->velocity[ball] = now.velocity;
  bodies_->acceleration[ball] = acceleration;
  bodies_->since[ball] = time;
  state.ends = state.path.nextChangeAfter(time);
  state.covered = {now.position, now.position};
  if (const double span = state.ends - time; span < infinity) {
    // A parabola lies within the triangle of its ends and the crossing of their tangents.
    state.covered.include(now.position + now.velocity * (span / 2));
    state.covered.include(now.after(span, acceleration).position);
  } else if (now.velocity != Vec2{}) {
    state.covered = wholePlane;
  }
  state.nextPocket.reset();
  for (std::size_t i = 0; i < table_->pockets.size() && !state.pocket; ++i) {
    const auto& [centre, radius] = table_->pockets[i];
    if (!state.covered.overlaps(Rect::around(centre, radius))) continue;
    const double drops = time + timeToBall({now.position - centre, now.velocity}, acceleration,
                                           radius, state.ends - time);
    if (drops < state.ends) std::tie(state.ends, state.nextPocket) = std::pair{drops, i};
  }
  state.covered = state.pocket ? Rect::empty()
                               : state.covered.grown(bodies_->radius[ball] * (1 + rigid::clearGap));
  if (state.ends < infinity) changes_.emplace(state.ends, ball);
}

double Tabletop::nextChange() {
  while (!changes_.empty() && changes_.top().first != states_[changes_.top().second].ends)
    changes_.pop();
  return changes_.empty() ? infinity : changes_.top().first;
}

std::uint32_t Tabletop::change() {
  const auto [time, ball] = changes_.top();
  changes_.pop();
  State& state = states_[ball];
  if (!state.nextPocket) {
    enterState(ball, time);
    return ball;
  }
  const std::size_t pocket = *state.nextPocket;
  if (sink_)
    sink_({time,
           ball,
           firstPocket + static_cast<PartnerId>(pocket),
           {at(ball, time).velocity, {}},
           {}});
  state.pocket = pocket;
  begin(ball, time, {table_->pockets[pocket].position, {}});
  return ball;
}

void Tabletop::hit(const ContactPair& pair, double time) {
  const std::array bodies{pair.first, bodies_->bodyOf(pair.second)};
  std::array motions{at(bodies[0], time), isWall(pair.second) ? Motion{} : at(bodies[1], time)};
  const std::array before{motions[0].velocity, motions[1].velocity};
  Impact impact{.towards = -bodies_->geometry(pair.first, pair.second, time).normal,
                .velocity = before[0] - before[1],
                .inverseMass = 0,
                .restitution = bodies_->restitutionOf(pair.first, pair.second),
                .friction = {bodies_->frictionOf(pair.first, pair.second)},
                .tangentialRestitution = bodies_->world->material.friction().tangentialRestitution,
                .height = isWall(pair.second) ? table_->cushionHeight : 0};
  const auto hasOwnFriction = [&](PartnerId ball) {
    return bodies_->world->balls[ball].own->friction.has_value();
  };
  if (table_->frictionCurve && !isWall(pair.second) && !hasOwnFriction(pair.first) &&
      !hasOwnFriction(pair.second))
    impact.friction = *table_->frictionCurve;
  for (std::size_t i = 0; i < 2; ++i) {
    impact.rolling += motions.at(i).rolling;
    impact.rimSpeed += motions.at(i).spin * bodies_->radius[bodies.at(i)];
    impact.inverseMass += bodies_->inverseMass[bodies.at(i)];
    impact.inverseRimMass += bodies_->inverseRimMass[bodies.at(i)];
  }
  Impulse impulse = impulseOf(impact);
  const double parting =
      -dot(impact.velocity + impulse.linear * impact.inverseMass, impact.towards);
  impulse.linear -=
      impact.towards * (greater(rigid::leastPartingSpeed - parting, 0.0) / impact.inverseMass);
  for (std::size_t i = 0; i < 2; ++i) {
    const std::uint32_t ball = bodies.at(i);
    if (!bodies_->isFree(ball)) continue;
    Motion& motion = motions.at(i);
    motion.velocity +=
        impulse.linear * (i == 0 ? bodies_->inverseMass[ball] : -bodies_->inverseMass[ball]);
    motion.rolling += impulse.rolling * bodies_->inverseRimMass[ball];
    motion.spin += impulse.rimSpeed * bodies_->inverseRimMass[ball] / bodies_->radius[ball];
    begin(ball, time, motion);
  }
  if (sink_)
    sink_({time, pair.first, pair.second, before,
           std::array{motions[0].velocity, motions[1].velocity}});
}

void Tabletop::describe(Diagnostics& diagnostics, double time) const {
  double rests = 0;
  for (const State& state : std::span(states_).first(bodies_->count)) {
    rests = greater(rests, state.path.stopsAt());
    diagnostics.pockets.push_back(state.pocket);
  }
  if (rests <= time) diagnostics.restTime = rests;
}

}  // namespace locus
