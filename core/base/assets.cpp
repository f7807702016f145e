#include "core/base/assets.hpp"

#include <stdexcept>
#include <string>

namespace locus {

std::string_view asset(std::string_view name) {
  for (const Asset& file : allAssets()) {
    if (file.name == name) return file.bytes;
  }
  throw std::logic_error("not embedded: " + std::string(name));
}

}  // namespace locus
