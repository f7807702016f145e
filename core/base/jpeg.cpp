#include "core/base/jpeg.hpp"

#include <algorithm>
#include <cctype>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

// The analyser would follow calls into the library's own code.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_WRITE_NO_STDIO
#define STBI_MAX_DIMENSIONS 4096  // NOLINT: the library reads it as a macro.
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include "core/base/text.hpp"

namespace locus {

std::string toJpeg(const Image& image) {
  constexpr int quality = 75;  // Of 100. A frame then takes about 40 kB.
  std::string bytes;
  stbi_write_jpg_to_func(
      [](void* all, void* more, int size) {
        static_cast<std::string*>(all)->append(static_cast<char*>(more),
                                               static_cast<std::size_t>(size));
      },
      &bytes, image.width, image.height, 3, image.bytes.data(), quality);
  return bytes;
}

std::string toJpegText(const Image& image) {
  std::string bytes = toJpeg(image);
  bytes.resize((bytes.size() + 2) / 3 * 3);  // Decoders stop before these, and base64 needs no "=".
  return base64(bytes);
}

bool isJpegText(std::string_view text) {
  return text.starts_with("/9j/") && text.size() % 4 == 0 &&
         std::ranges::all_of(text, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '+' || letter == '/';
         });
}

std::shared_ptr<const Image> fromJpegText(std::string_view text) {
  using namespace boost::archive::iterators;
  using Decoder = transform_width<binary_from_base64<std::string_view::const_iterator>, 8, 6>;
  if (!isJpegText(text)) return nullptr;
  const std::vector<stbi_uc> bytes(Decoder(text.begin()), Decoder(text.end()));
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, nullptr,
                            3),
      stbi_image_free);
  if (!pixels || std::min(width, height) < 2) return nullptr;
  auto image = std::make_shared<Image>(width, height);
  std::copy_n(pixels.get(), image->bytes.size(), image->bytes.begin());
  return image;
}

}  // namespace locus
