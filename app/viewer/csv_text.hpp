#pragma once

#include <string>

#include "core/base/error.hpp"
#include "core/base/text_sink.hpp"

namespace locus {

/// A table that is held in memory until it is saved.
class CsvText final : public TextSink {
public:
  void write(std::string_view bytes) override {
    constexpr std::size_t mostMegabytes = 32;
    text += bytes;
    if (text.size() > mostMegabytes * 1'000'000)
      fail(
          "the table would be over {} MB; use fewer shots or dots, or write it with the locus "
          "command",
          mostMegabytes);
  }

  std::string text;
};

}  // namespace locus
