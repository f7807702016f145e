#include "core/output/cairo_painter.hpp"

#include <numbers>

#include <cairo-ft.h>

#include "core/base/error.hpp"
#include "core/base/jpeg.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/draw/font_pango.hpp"

namespace locus {
namespace {

/// The embedded font, since Fontconfig would substitute another without a word. Cairo's glyph cache
/// may use it until the process ends, so it is never freed.
cairo_font_face_t* fontFace() {
  static FT_Library library = nullptr;
  static cairo_font_face_t* const face = [] {
    const std::string_view bytes = fontBytes();
    FT_Face loaded = nullptr;
    if (FT_Init_FreeType(&library) != 0 ||
        FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), 0, &loaded) != 0) {
      fail("the built-in font could not be loaded");
    }
    return cairo_ft_font_face_create_for_ft_face(loaded, FT_LOAD_NO_HINTING);
  }();
  return face;
}

void useColor(cairo_t* cairo, Color color) {
  cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha / 255.0);
}

void addPath(cairo_t* cairo, const Path& path) {
  cairo_new_sub_path(cairo);
  for (const Vec2 point : path) cairo_line_to(cairo, point.x, point.y);
}

void addCircle(cairo_t* cairo, Vec2 centre, double radius) {
  cairo_new_sub_path(cairo);
  cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  cairo_close_path(cairo);
}

void draw(cairo_t* cairo, const Dots& dots) {
  for (const Vec2 centre : dots.centres) {
    if (dots.marker == Marker::Disc) {
      addCircle(cairo, centre, dots.radius);
    } else {
      const Vec2 across{dots.radius, 0};
      const Vec2 up{0, dots.radius};
      addPath(cairo, {centre + across, centre + up, centre - across, centre - up});
    }
    cairo_fill(cairo);
  }
}

void draw(cairo_t* cairo, const Ring& ring) {
  addCircle(cairo, ring.centre, ring.radius);
  cairo_set_line_width(cairo, ring.width);
  cairo_stroke(cairo);
}

void draw(cairo_t* cairo, const Lines& lines) {
  for (const Path& path : lines.paths) addPath(cairo, path);
  cairo_set_line_width(cairo, lines.width);
  cairo_stroke(cairo);
}

void draw(cairo_t* cairo, const Polygon& polygon) {
  addPath(cairo, polygon.corners);
  cairo_fill(cairo);
}

void draw(cairo_t* cairo, const Photo& photo) {
  const Image& image = *photo.image;
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, image.width, image.height),
      cairo_surface_destroy);
  check(cairo_surface_status(surface.get()));
  auto* pixels = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
  for (std::size_t i = 0; i < image.bytes.size(); i += 3)
    *pixels++ = Color{image.bytes[i], image.bytes[i + 1], image.bytes[i + 2]}.rgb();
  cairo_surface_mark_dirty(surface.get());
  // A report of many photographs would otherwise be too large to hand in.
  if (cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_PDF) {
    auto* jpeg = new std::string(toJpeg(image));
    check(cairo_surface_set_mime_data(
        surface.get(), CAIRO_MIME_TYPE_JPEG, reinterpret_cast<unsigned char*>(jpeg->data()),
        jpeg->size(), [](void* owned) { delete static_cast<std::string*>(owned); }, jpeg));
  }
  cairo_save(cairo);
  cairo_translate(cairo, photo.area.min.x, photo.area.min.y);
  cairo_scale(cairo, photo.area.width() / image.width, photo.area.height() / image.height);
  cairo_set_source_surface(cairo, surface.get(), 0, 0);
  cairo_paint(cairo);
  cairo_restore(cairo);
}

void draw(cairo_t* cairo, const Text& text) {
  cairo_set_font_size(cairo, text.size);
  cairo_move_to(cairo, text.origin.x, text.origin.y);
  if (isPlain(text.text)) {
    cairo_show_text(cairo, text.text.c_str());
  } else {
    cairo_save(cairo);
    cairo_scale(cairo, text.size / shapingSize, text.size / shapingSize);
    pango_cairo_show_layout_line(cairo, shapedLine(text.text).line);
    cairo_restore(cairo);
  }
  cairo_new_path(cairo);
}

}  // namespace

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) fail("drawing failed: {}", cairo_status_to_string(status));
}

void paint(const Picture& picture, cairo_surface_t* surface) {
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owner(cairo_create(surface),
                                                                 cairo_destroy);
  cairo_t* cairo = owner.get();
  cairo_set_font_face(cairo, fontFace());
  cairo_set_font_options(cairo, fontOptions());
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  useColor(cairo, picture.background);
  cairo_paint(cairo);
  for (const Layer& layer : picture.layers) {
    cairo_reset_clip(cairo);
    cairo_rectangle(cairo, layer.clip.min.x, layer.clip.min.y, layer.clip.width(),
                    layer.clip.height());
    cairo_clip(cairo);
    for (const Shape& shape : layer.shapes) {
      std::visit(
          [&](const auto& one) {
            useColor(cairo, one.color);
            draw(cairo, one);
          },
          shape);
    }
  }
  check(cairo_status(cairo));
}

}  // namespace locus
