#include "core/tracks/read/packed/archive.hpp"

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace locus {

Archive::Archive(std::string_view bytes, std::string name) : name_(std::move(name)) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!zip_) {
    zip_source_free(source);
    fail("{}: this archive is damaged or cut short; save it again, or export the table as CSV",
         name_);
  }
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip_.get(), 0));
  if (count > limits::archiveEntries)
    fail("{}: its {} entries pass the limit of {}", name_, count, limits::archiveEntries);
  for (zip_uint64_t i = 0; i < count; ++i) {
    if (const char* entry = zip_get_name(zip_.get(), i, 0)) entries_.emplace_back(entry);
  }
}

bool Archive::has(const std::string& entry) const {
  return std::ranges::count(entries_, entry) > 0;
}

std::string Archive::read(const std::string& entry) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(zip_.get(), entry.c_str(), 0), zip_fclose);
  if (!file) fail("{}: {} cannot be opened ({})", name_, inQuotes(entry), zip_strerror(zip_.get()));
  // The size that an archive states may be false, so the bytes are counted as they come.
  std::string text;
  std::array<char, 16384> block{};
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0) fail("{}: {} is damaged; save the file again", name_, inQuotes(entry));
    unpacked_ += static_cast<std::size_t>(count);
    if (unpacked_ > limits::unpackedBytes) {
      fail("{}: it unpacks to more than the limit of {} MiB; export the table as CSV", name_,
           limits::unpackedBytes >> 20U);
    }
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  return text;
}

}  // namespace locus
