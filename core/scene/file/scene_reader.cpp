#include "core/scene/file/scene_reader.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/file/toml_values.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {
namespace {

/// Every whole number up to this is a double.
constexpr double largestSeed = 0x1p53 - 1;

Shared<OwnProperties> readOwnProperties(const Value& table) {
  OwnProperties own;
  if (const auto value = table.find("inertia")) own.inertia = value->number(inertiaRange);
  if (const auto value = table.find("restitution")) own.restitution = value->number(zeroToOne);
  if (const auto value = table.find("friction")) own.friction = value->number(frictionRange);
  if (const auto value = table.find("roll"))
    own.roll = value->number({-limits::roll, limits::roll});
  return Shared(own);
}

std::vector<Segment> readSegments(const Value& list) {
  std::vector<Segment> segments;
  for (const Value& table : list.tables()) {
    table.allowOnly({"from", "to", "restitution", "friction"});
    const Shared<OwnProperties> own = readOwnProperties(table);
    const Segment wall{table.require("from").vector(), table.require("to").vector(),
                       own->restitution, own->friction};
    if (length(wall.to - wall.from) < limits::smallest)
      failAt(table.place(), "'from' and 'to' are one point; a wall needs a length");
    if (segments.size() == limits::wallSegments)
      failAt(table.place(), "this passes the limit of {} walls", limits::wallSegments);
    segments.push_back(wall);
  }
  return segments;
}

std::vector<Pocket> readPockets(const Value& list) {
  std::vector<Pocket> pockets;
  for (const Value& table : list.tables()) {
    table.allowOnly({"position", "radius"});
    if (pockets.size() == limits::pockets)
      failAt(table.place(), "this passes the limit of {} pockets", limits::pockets);
    pockets.push_back(
        {table.require("position").vector(), table.require("radius").number(positive)});
  }
  return pockets;
}

/// On a standard table, a ball is by default one of that game's.
Ball readBall(const Value& table, const std::optional<StandardTable>& game) {
  table.allowOnly({"position", "velocity", "radius", "mass", "color", "style", "fixed", "spin",
                   "inertia", "restitution", "friction", "name", "roll"});
  Ball ball;

  ball.start.position = table.require("position").vector();
  ball.radius =
      game && !table.find("radius") ? game->ballRadius : table.require("radius").number(positive);
  if (game) ball.mass = game->ballMass;
  if (const auto value = table.find("mass")) ball.mass = value->number(positive);
  if (const auto value = table.find("color")) ball.color = value->color();
  if (const auto value = table.find("style")) ball.style = value->whole({0, styleCount - 1});
  if (const auto value = table.find("fixed")) ball.fixed = value->truth();
  if (const auto value = table.find("velocity")) {
    ball.start.velocity = value->vector();
    if (ball.fixed && ball.start.velocity != Vec2{}) {
      failAt(value->place(), "a fixed ball cannot move; leave out 'velocity' or 'fixed'");
    }
  }
  if (const auto value = table.find("spin")) {
    ball.start.spin = value->number(anySign);
    if (ball.fixed && ball.start.spin != 0)
      failAt(value->place(), "a fixed ball cannot turn; leave out 'spin' or 'fixed'");
  }
  ball.own = readOwnProperties(table);
  if (const auto value = table.find("name"))
    ball.own.edit().name = value->text(limits::nameLetters);
  return ball;
}

Crowd readCrowd(const Value& table) {
  table.allowOnly({"count", "seed", "radius", "mass", "velocity", "region", "pitch", "overlap",
                   "color", "fixed", "spin", "inertia", "restitution", "friction", "roll"});
  Crowd crowd;
  crowd.count = table.require("count").whole({1, limits::balls});
  crowd.radius = table.require("radius").span(positive);
  if (const auto value = table.find("seed")) crowd.seed = value->whole({0, largestSeed});
  if (const auto value = table.find("mass")) crowd.mass = value->span(positive);
  if (const auto value = table.find("velocity")) crowd.velocity = value->span(anySign);
  if (const auto value = table.find("region")) crowd.region = value->rect();
  if (const auto value = table.find("pitch")) crowd.pitch = value->number(positive);
  if (const auto value = table.find("overlap")) crowd.overlap = value->truth();
  if (const auto value = table.find("color")) crowd.color = value->color();
  if (const auto value = table.find("spin")) crowd.spin = value->span(anySign);
  if (const auto value = table.find("fixed")) {
    crowd.fixed = value->truth();
    const auto moves = [](Range range) { return range.least != 0 || range.most != 0; };
    if (crowd.fixed && (moves(crowd.velocity) || moves(crowd.spin)))
      failAt(value->place(),
             "a fixed crowd cannot move; leave out 'velocity' and 'spin', or 'fixed'");
  }
  crowd.own = readOwnProperties(table);
  return crowd;
}

/// Balls and crowds are two lists to TOML, but keep the order in which they were written.
std::vector<Member> readMembers(const Value& root, const Settings& settings) {
  const auto tablesOf = [&](std::string_view key) {
    const std::optional<Value> list = root.find(key);
    return list ? list->tables() : std::vector<Value>{};
  };
  const std::vector<Value> balls = tablesOf("ball");
  const std::vector<Value> crowds = tablesOf("crowd");
  std::vector<Member> members;
  auto crowd = crowds.begin();
  for (auto ball = balls.begin(); ball != balls.end() || crowd != crowds.end();) {
    if (crowd == crowds.end() || (ball != balls.end() && ball->begins() < crowd->begins())) {
      members.push_back({readBall(*ball, standardTableOf(settings)), ball->position()});
      ++ball;
    } else {
      members.push_back({readCrowd(*crowd), crowd->position()});
      ++crowd;
    }
  }
  return members;
}

}  // namespace

Scene readScene(std::string_view bytes, const std::string& name) {
  const std::string file = printable(name);
  const toml::table table = parseToml(decodeText(bytes), file, sceneFormat);
  const Value root(table, "", file);
  if (const auto value = root.find("recording"))
    failAt(value->position(), "this is a lab file, and not a scene; 'locus measure' reads it");
  Scene scene{.name = name,
              .settings = withTableDefaults(
                  root.settings([](const SettingSpec& /*spec*/) { return true; },
                                {"format", "gravity", "box", "ball", "crowd", "wall", "pocket"}))};
  scene.members = readMembers(root, scene.settings);
  for (const char* key : {"gravity", "box", "wall", "pocket"}) {
    if (const auto value = root.find(key); value && scene.isSweep()) {
      fail("{} needs a [[ball]] or a [[crowd]]; a file with neither is a sweep", value->place());
    }
  }
  if (const auto value = root.find("gravity")) scene.gravity = value->vector();
  if (const auto value = root.find("box")) scene.walls.box = value->rect();
  if (const auto value = root.find("wall")) scene.walls.segments = readSegments(*value);
  if (const auto value = root.find("pocket")) scene.pockets = readPockets(*value);
  return scene;
}

Scene readSceneFile(std::string_view bytes, const std::string& name) {
  if (decodeText(bytes).find_first_not_of(" \t\r\n") == std::string::npos)
    failAt(printable(name), "the file is empty; a scene needs at least the line 'format = 1'");
  return readScene(bytes, name);
}

}  // namespace locus
