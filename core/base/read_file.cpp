#include "core/base/read_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/unicode.hpp"

namespace locus {

std::string readFile(const std::filesystem::path& path, std::size_t most) {
  const auto refuse = [&](const std::string& cause) {
    fail("cannot read '{}': {}", printable(path.string()), cause);
  };
  const auto tooLarge = [&] { refuse(tr("it is over the limit of {most} MiB", most >> 20U)); };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) refuse(std::generic_category().message(errno));

  std::string bytes;
  std::error_code unknown;
  if (const auto size = std::filesystem::file_size(path, unknown); !unknown) {
    if (size > most) tooLarge();
    bytes.reserve(size);
  }
  std::array<char, 1U << 16U> piece{};
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file.get())) {
    if (bytes.size() + size > most) tooLarge();
    bytes.append(piece.data(), size);
    if (size < piece.size()) break;
  }
  if (std::ferror(file.get()) != 0) refuse(std::generic_category().message(errno));
  return bytes;
}

}  // namespace locus
