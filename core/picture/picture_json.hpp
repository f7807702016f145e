#pragma once

#include <unordered_map>

#include <nlohmann/json.hpp>

#include "core/picture/picture.hpp"

namespace locus {

using Json = nlohmann::json;

/// Text that is also safe inside an HTML script element.
std::string textOf(const Json& json);

/// Writes pictures as JSON for the page's painter. Each distinct shape is written once, and after
/// that by its number, so the frames of a replay share what does not move.
class PictureEncoder {
public:
  Json encode(const Picture& picture);

private:
  Json entry(Json shape);

  std::unordered_map<Json, std::size_t> numbers_;
  std::size_t count_ = 0;
  std::size_t rememberedPoints_ = 0;
};

/// Each theme's colours in one order, so that the page can show a picture in the other theme.
Json themesJson();

/// A photograph's pixels are too many for JSON, so a shape names them by this.
std::string keyOf(const Image& image);

}  // namespace locus
