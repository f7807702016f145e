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

/// A page for each picture. All have the size of the first.
std::string encodePdf(std::span<const Picture> pages, const Metadata& metadata);

std::vector<std::string> encodePngs(const std::vector<Picture>& pictures);

/// `format` must be a still one.
std::string encodeStill(ImageFormat format, const Picture& picture, const Metadata& metadata);

}  // namespace locus
