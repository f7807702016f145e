#include <numbers>

#include <box2d/box2d.h>

#include "tests/bench/parts.hpp"

namespace locus::bench {
namespace {

// The settings that Box2D's manual suggests.
constexpr int stepsPerSecond = 60;
constexpr int velocityIterations = 8;
constexpr int positionIterations = 3;

b2Vec2 toBox2d(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
Vec2 fromBox2d(b2Vec2 point) {
  return {point.x, point.y};
}

void attach(b2Body& body, const b2Shape& shape, const World& world, double density) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = static_cast<float>(density);
  fixture.friction = static_cast<float>(world.material.friction().coefficient);
  fixture.restitution = static_cast<float>(world.material.restitution());
  body.CreateFixture(&fixture);
}

void addBox(b2World& theirs, const World& world) {
  const b2BodyDef fixed;
  const Rect box = world.walls.box.value();
  const std::array corners{box.min, Vec2{box.max.x, box.min.y}, box.max,
                           Vec2{box.min.x, box.max.y}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    b2EdgeShape wall;
    wall.SetTwoSided(toBox2d(corners.at(i)), toBox2d(corners.at((i + 1) % corners.size())));
    attach(*theirs.CreateBody(&fixed), wall, world, 0);
  }
}

}  // namespace

std::vector<std::vector<Motion>> dropInBox2d(const Experiment& experiment) {
  const World& world = experiment.world;
  b2World theirs(toBox2d(world.gravity));
  addBox(theirs, world);
  std::vector<b2Body*> bodies;
  for (const Ball& ball : world.balls) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = toBox2d(ball.start.position);
    b2CircleShape disc;
    disc.m_radius = static_cast<float>(ball.radius);
    attach(*bodies.emplace_back(theirs.CreateBody(&body)), disc, world,
           ball.mass / (std::numbers::pi * square(ball.radius)));
  }
  std::vector<std::vector<Motion>> frames;
  for (int tenths = 1;
       tenths <= 10 * experiment.dots.duration && std::ranges::any_of(bodies, &b2Body::IsAwake);
       ++tenths) {
    for (int step = 0; step < stepsPerSecond / 10; ++step)
      theirs.Step(1.0F / stepsPerSecond, velocityIterations, positionIterations);
    std::vector<Motion>& frame = frames.emplace_back();
    for (const b2Body* body : bodies)
      frame.push_back({fromBox2d(body->GetPosition()), fromBox2d(body->GetLinearVelocity())});
  }
  return frames;
}

}  // namespace locus::bench
