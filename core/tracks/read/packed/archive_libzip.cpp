#include <array>

#include <zip.h>

#include "core/base/text.hpp"
#include "core/tracks/read/packed/archive.hpp"
#include "core/tracks/read/packed/zip_file.hpp"

namespace locus {

ZipFile::ZipFile(zip* opened, std::string name)
    : zip_(opened, zip_discard), name_(std::move(name)) {
  if (opened == nullptr) refuseDamagedArchive(name_);
}

ZipFile ZipFile::at(const std::string& path, const std::string& name) {
  int error = 0;
  zip* opened = zip_open(path.c_str(), ZIP_RDONLY, &error);
  if (error == ZIP_ER_NOENT) failAt(name, "there is no such file");
  return {opened, name};
}

ZipFile ZipFile::of(std::string_view bytes, const std::string& name) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip* opened = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (opened == nullptr) zip_source_free(source);
  return {opened, name};
}

std::vector<ZipEntry> ZipFile::entries() const {
  std::vector<ZipEntry> all;
  for (zip_stat_t entry; zip_stat_index(zip_.get(), all.size(), 0, &entry) == 0;)
    all.push_back({all.size(), entry.name, entry.size});
  return all;
}

void ZipFile::read(const ZipEntry& entry, const std::function<void(std::string_view)>& take) const {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip_.get(), entry.index, 0), zip_fclose);
  if (!file) refuseDamagedArchive(name_);
  std::array<char, 1U << 16U> block{};
  std::uint64_t unpacked = 0;
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    unpacked += static_cast<std::uint64_t>(count);
    if (count < 0 || unpacked > entry.size) refuseDamagedArchive(name_);
    take({block.data(), static_cast<std::size_t>(count)});
  }
}

Archive unzip(std::string_view bytes, const std::string& name) {
  const ZipFile zip = ZipFile::of(bytes, name);
  const std::vector<ZipEntry> entries = zip.entries();
  if (entries.size() > limits::archiveEntries) refuseLargeArchive(name);
  Archive archive;
  std::uint64_t room = limits::unpackedBytes;
  for (const ZipEntry& entry : entries) {
    const std::string lower = lowerCase(entry.name);
    if (!lower.ends_with(".xml") && !lower.ends_with(".rels") && !lower.ends_with(".trk")) continue;
    if (entry.size > room) refuseLargeArchive(name);
    room -= entry.size;
    zip.read(entry, [&](std::string_view part) { archive[entry.name] += part; });
  }
  return archive;
}

std::string zipped(const std::vector<std::pair<std::string, std::string>>& files) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_source_keep(buffer.get());  // Closing the archive gives up one reference.
  zip* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  bool isWhole = archive != nullptr;
  for (const auto& [name, bytes] : files)
    isWhole =
        isWhole && zip_file_add(archive, name.c_str(),
                                zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0) >= 0;
  zip_stat_t written;
  if (!isWhole || zip_close(archive) != 0 || zip_source_stat(buffer.get(), &written) != 0 ||
      zip_source_open(buffer.get()) != 0)
    fail("the zip file could not be made");
  std::string bytes(written.size, 0);
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  return bytes;
}

}  // namespace locus
