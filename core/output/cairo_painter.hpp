#pragma once

#include <memory>

#include <cairo.h>

#include "core/picture/picture.hpp"

/// Private to core/output, so that nothing else sees Cairo.
namespace locus {

using CairoSurface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

void check(cairo_status_t status);

void paint(const Picture& picture, cairo_surface_t* surface);

}  // namespace locus
