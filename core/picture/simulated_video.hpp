#pragma once

#include "core/picture/film.hpp"
#include "core/video/simulated_film.hpp"

namespace locus {

/// The frames of a simulated film as pictures, to be written as a video.
inline Film picturesOf(const Filming& filming) {
  const auto film = std::make_shared<const SimulatedFilm>(filming);
  return {film->frameCount(), [film](std::size_t i) {
            const auto image = std::make_shared<const Image>(film->frame(i));
            return FilmFrame{{{image->width, image->height},
                              {},
                              {{boundsOf(*image), {Photo{{}, boundsOf(*image), image}}}}}};
          }};
}

}  // namespace locus
