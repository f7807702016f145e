#include "core/tracks/read/packed/zip.hpp"

#include <array>

#include <zip.h>

namespace locus {
namespace {

class Libzip final : public Zip {
public:
  explicit Libzip(zip_t* zip) : zip_(zip, zip_discard) {}

  [[nodiscard]] std::size_t entryCount() const override {
    return static_cast<std::size_t>(zip_get_num_entries(zip_.get(), 0));
  }

  [[nodiscard]] std::string nameOf(std::size_t entry) const override {
    const char* name = zip_get_name(zip_.get(), entry, 0);
    return name != nullptr ? name : "";
  }

  std::variant<std::string, ZipFault> read(std::size_t entry, std::size_t mostBytes) override {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip_.get(), entry, 0), zip_fclose);
    if (!file) return ZipFault::Damaged;
    std::string text;
    std::array<char, 16384> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
      if (count < 0) return ZipFault::Damaged;
      text.append(block.data(), static_cast<std::size_t>(count));
      if (text.size() > mostBytes) return ZipFault::TooLarge;
    }
    return text;
  }

private:
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_;
};

}  // namespace

std::unique_ptr<Zip> openZip(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* zip = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
  if (zip != nullptr) return std::make_unique<Libzip>(zip);
  zip_source_free(source);
  return nullptr;
}

}  // namespace locus
