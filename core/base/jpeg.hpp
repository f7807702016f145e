#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/base/image.hpp"

namespace locus {

std::string toJpeg(const Image& image);

/// A JPEG file in base64, as a lab file and a web page hold it.
std::string toJpegText(const Image& image);

/// Null if the text is empty or damaged.
std::shared_ptr<const Image> fromJpegText(std::string_view text);

/// Whether the text is base64, and starts as a JPEG file does.
bool isJpegText(std::string_view text);

}  // namespace locus
