#include <array>
#include <memory>

#include <zip.h>

#include "core/base/text.hpp"
#include "core/tracks/read/packed/archive.hpp"

namespace locus {

Archive unzip(std::string_view bytes, const std::string& name) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) {
    zip_source_free(source);
    refuseDamagedArchive(name);
  }
  const auto entries = static_cast<std::size_t>(zip_get_num_entries(zip.get(), 0));
  if (entries > limits::archiveEntries) refuseLargeArchive(name);
  Archive archive;
  std::size_t unpacked = 0;
  for (std::size_t i = 0; i < entries; ++i) {
    const char* entry = zip_get_name(zip.get(), i, 0);
    const std::string lower = lowerCase(entry != nullptr ? entry : "");
    if (!lower.ends_with(".xml") && !lower.ends_with(".rels") && !lower.ends_with(".trk")) continue;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip.get(), i, 0),
                                                                  zip_fclose);
    if (!file) refuseDamagedArchive(name);
    std::array<char, 16384> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
      if (count < 0) refuseDamagedArchive(name);
      archive[entry].append(block.data(), static_cast<std::size_t>(count));
      unpacked += static_cast<std::size_t>(count);
      if (unpacked > limits::unpackedBytes) refuseLargeArchive(name);
    }
  }
  return archive;
}

}  // namespace locus
