#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/picture/image_format.hpp"
#include "core/picture/metadata.hpp"
#include "core/picture/picture.hpp"

/// One picture as the bytes of a file. The same picture always gives the same bytes.
namespace locus {

/// Fills `pixels` with 0xXXRRGGBB, row by row from the top.
void rasterise(const Picture& picture, std::vector<std::uint32_t>& pixels);

/// `format` must be a still one.
std::string encodeStill(ImageFormat format, const Picture& picture, const Metadata& metadata);

}  // namespace locus
