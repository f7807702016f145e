#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/physics/world/world.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// The version of the scene format that this program writes, and the newest that it reads.
inline constexpr int sceneFormat = 1;

/// Balls drawn at random, the same for a seed on every platform.
struct Crowd {
  std::size_t count = 0;
  std::uint64_t seed = 1;
  Range radius;
  Range mass{1, 1};
  Range velocity;               ///< Of each component.
  std::optional<Rect> region;   ///< Nothing: the box.
  std::optional<double> pitch;  ///< Of a square lattice, in place of random places.
  bool overlap = false;
  std::optional<Color> color;
  bool fixed = false;
  Range spin;
  Shared<OwnProperties> own;

  bool operator==(const Crowd&) const = default;
};

struct Member {
  std::variant<Ball, Crowd> content;
  std::string place;  ///< For messages: "rack.toml:12:1".
  /// For the editor, and not saved: how a ball started before any edit moved it.
  std::optional<Motion> firstStart = {};

  bool operator==(const Member& other) const { return content == other.content; }
};

/// What a scene file says. With no members it is a sweep.
struct Scene {
  std::string name;  ///< The path or built-in name that it was opened by; empty if neither.
  Settings settings = defaultSettings();
  Vec2 gravity;
  Walls walls;
  std::vector<Member> members;
  std::vector<Pocket> pockets = {};

  [[nodiscard]] bool isSweep() const { return members.empty(); }
  /// Whether the balls, the walls and gravity are the same, whatever the settings.
  [[nodiscard]] bool hasSameThings(const Scene& other) const {
    return gravity == other.gravity && walls.box == other.walls.box &&
           walls.segments == other.walls.segments && members == other.members &&
           pockets == other.pockets;
  }
};

/// Whether two scenes are the same, apart from the settings of the view and of the cursor.
bool differsOnlyInView(const Scene& one, const Scene& other);

}  // namespace locus
