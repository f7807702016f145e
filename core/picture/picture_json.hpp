#pragma once

#include <unordered_map>

#include "core/picture/picture.hpp"
#include "core/tables/table.hpp"

namespace locus {

/// Writes pictures as JSON for the page's painter. Each distinct shape is written once, and after
/// that by its number, so the frames of a replay share what does not move.
class PictureEncoder {
public:
  RawJson encode(const Picture& picture);

private:
  std::string entry(const std::string& shape);

  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t count_ = 0;
  std::size_t rememberedBytes_ = 0;
};

/// Each theme's colours in one order, so that the page can show a picture in the other theme.
RawJson themesJson();

}  // namespace locus
