#include "core/output/still.hpp"

#include <boost/crc.hpp>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/core.h>

#include "core/base/ranges.hpp"
#include "core/output/cairo_painter.hpp"

namespace locus {
namespace {

/// Cairo writes to memory, because on a full disk it can report success, and never gives a cause.
cairo_status_t append(void* bytes, const unsigned char* data, unsigned int size) {
  try {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
  return CAIRO_STATUS_SUCCESS;
}

CairoSurface painted(const Picture& picture, std::vector<std::uint32_t>& pixels) {
  const auto [width, height] = picture.size;
  pixels.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  CairoSurface surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                          CAIRO_FORMAT_RGB24, width, height, 4 * width),
      cairo_surface_destroy);
  paint(picture, surface.get());
  cairo_surface_flush(surface.get());
  return surface;
}

void paintAndFinish(const Picture& picture, const CairoSurface& surface) {
  paint(picture, surface.get());
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
}

std::string bigEndian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

/// An iTXt chunk: UTF-8, not compressed, with no language tag.
std::string pngText(const std::string& keyword, const std::string& text) {
  if (text.empty()) return {};
  const std::string body = "iTXt" + keyword + std::string(5, '\0') + text;
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  return bigEndian(body.size() - 4) + body + bigEndian(crc.checksum());
}

std::string toPng(const Picture& picture, const Metadata& metadata) {
  std::vector<std::uint32_t> pixels;
  std::string bytes;
  check(cairo_surface_write_to_png_stream(painted(picture, pixels).get(), append, &bytes));
  constexpr std::size_t afterHeader = 8 + 25;  // The signature and the IHDR chunk.
  return bytes.insert(afterHeader, pngText("Title", metadata.title) +
                                       pngText("Description", metadata.settings) +
                                       pngText("Software", "locus " LOCUS_VERSION));
}

std::string toSvg(const Picture& picture, const Metadata& metadata) {
  std::string bytes;
  const CairoSurface surface(
      cairo_svg_surface_create_for_stream(append, &bytes, picture.size.width, picture.size.height),
      cairo_surface_destroy);
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  paintAndFinish(picture, surface);

  // Cairo numbers its surfaces through the life of the process, and nothing refers to this one.
  if (const std::size_t id = bytes.find(" id=\"surface"); id != std::string::npos) {
    bytes.erase(id, bytes.find('>', id) - id);
  }
  return bytes.insert(bytes.find('>', bytes.find("<svg")) + 1,
                      fmt::format("\n<title>{}</title>\n<desc>{}</desc>",
                                  escapeMarkup(metadata.title.empty() ? "locus" : metadata.title),
                                  escapeMarkup(metadata.settings)));
}

}  // namespace

std::string encodePdf(std::span<const Picture> pages, const Metadata& metadata) {
  const Picture& picture = pages.front();
  std::string bytes;
  const CairoSurface surface(
      cairo_pdf_surface_create_for_stream(append, &bytes, picture.size.width, picture.size.height),
      cairo_surface_destroy);
  const auto describe = [&](cairo_pdf_metadata_t field, const std::string& text) {
    cairo_pdf_surface_set_metadata(surface.get(), field, text.c_str());
  };
  describe(CAIRO_PDF_METADATA_TITLE, metadata.title);
  describe(CAIRO_PDF_METADATA_SUBJECT, metadata.settings);
  describe(CAIRO_PDF_METADATA_CREATOR, "locus " LOCUS_VERSION);
  describe(CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");  // So that the bytes repeat.
  for (const Picture& page : pages.first(pages.size() - 1)) {
    paint(page, surface.get());
    cairo_surface_show_page(surface.get());
  }
  paintAndFinish(pages.back(), surface);
  return bytes;
}

std::vector<std::string> encodePngs(const std::vector<Picture>& pictures) {
  return transformed(pictures, [](const Picture& picture) { return toPng(picture, {}); });
}

void rasterise(const Picture& picture, std::vector<std::uint32_t>& pixels) {
  painted(picture, pixels);
}

std::string encodeStill(ImageFormat format, const Picture& picture, const Metadata& metadata) {
  if (format == ImageFormat::Svg) return toSvg(picture, metadata);
  return format == ImageFormat::Pdf ? encodePdf({&picture, 1}, metadata) : toPng(picture, metadata);
}

}  // namespace locus
