#pragma once

#include <string_view>

namespace locus {

/// Somewhere that text can be written to, such as a file or a string.
class TextSink {
public:
  TextSink() = default;
  TextSink(const TextSink&) = delete;
  TextSink& operator=(const TextSink&) = delete;
  virtual ~TextSink() = default;

  virtual void write(std::string_view bytes) = 0;
};

}  // namespace locus
