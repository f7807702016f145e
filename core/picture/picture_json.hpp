#pragma once

#include <unordered_map>

#include <nlohmann/json.hpp>

#include "core/picture/picture.hpp"

namespace locus {

using JsonValue = nlohmann::json;

/// Text that is also safe inside an HTML script element.
std::string textOf(const JsonValue& json);

/// Writes pictures as JSON for the page's painter. Each distinct shape is written once, and after
/// that by its number, so the frames of a replay share what does not move.
class PictureEncoder {
public:
  JsonValue encode(const Picture& picture);

private:
  JsonValue entry(JsonValue shape);

  std::unordered_map<JsonValue, std::size_t> numbers_;
  std::size_t count_ = 0;
  std::size_t rememberedPoints_ = 0;
};

/// Each theme's colours in one order, so that the page can show a picture in the other theme.
JsonValue themesJson();

/// A photograph's pixels are too many for JSON, so a shape names them by this.
std::string keyOf(const Image& image);

}  // namespace locus
