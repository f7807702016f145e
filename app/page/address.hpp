// The part of the page's address after '#'. It holds what differs from the exported scene.

#pragma once

#include "app/viewer/lab.hpp"

namespace locus {

/// Keys and values. A key is a scene key, or `scene` for a built-in scene, or `toml` for a whole
/// scene file. With `changed`, `toml` holds only the balls with those numbers, and the others are
/// those of the scene before it. `slide` counts the scenes of a lecture from 1. An empty value
/// gives the default.
using Address = std::vector<std::pair<std::string, std::string>>;

Address addressOf(const Lab& lab, const Scene& exported);

/// What the address leaves out, and the browser keeps beside it for a reload: the `name` and the
/// text of the `original` scene, if that was the reader's own file or has been edited.
Address originOf(const Lab& lab, const Scene& exported);

/// The scene that an address shows, and the one that Reset goes back to.
struct Destination {
  Scene original;
  Scene shown;
};

/// Refuses an unknown key or a bad value.
Destination destinationOf(const Address& address, const Scene& exported);

/// The exported scene, or the screen Aim if that says nothing.
Scene asFirstShown(Scene exported);

}  // namespace locus
