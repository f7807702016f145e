#pragma once

#include <functional>
#include <string>

#include "core/picture/film.hpp"
#include "core/scene/settings.hpp"

namespace locus {

/// What `export` and the window's save draw, whatever kind of scene it came from.
struct Subject {
  std::function<Picture()> still;
  std::function<Film()> animation;
  std::function<Film()> interactive;  ///< For a page with a slider.
  std::string settings;               ///< What it takes to make it again.
};

/// The shot that `settings` point at; with no offset, the half-ball hit.
Cursor cursorOf(const Settings& settings, const Setup& setup);

/// `study` must outlive the subject.
Subject sweepSubject(const Study& study, const Settings& settings);

}  // namespace locus
