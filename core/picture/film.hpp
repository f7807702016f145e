#pragma once

#include <functional>
#include <string>

#include "core/picture/figures/sweep_figures.hpp"

namespace locus {

struct FilmFrame {
  Picture picture;
  std::string readout;  ///< The frame's figures in a line of text.
};

/// An animation whose frames are made when they are needed, so that memory does not grow with
/// length.
struct Film {
  std::size_t length = 0;
  std::function<FilmFrame(std::size_t)> frame;  ///< Called in order, from one thread at a time.
  std::string control;                          ///< What changes from one frame to the next.
  std::size_t opensAt = 0;                      ///< For players that can start anywhere.
};

/// Whether a sweep's film gets one more frame for a cursor that is on none of its shots.
enum class CursorFrame : std::uint8_t { Omitted, Added };

/// One frame per shot. `results` must outlive the film.
Film sweepFilm(const SweepResults& results, const Cursor& cursor, const Appearance& look,
               CursorFrame cursorFrame);

/// A shot's angles in a sentence, or a question if the answer is hidden.
std::string shotSentence(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// One shot in time, slowed through the contact. `results` must outlive the film.
Film shotFilm(const SweepResults& results, const Cursor& cursor, std::size_t frames,
              const Appearance& look);

}  // namespace locus
