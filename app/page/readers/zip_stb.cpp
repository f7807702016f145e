// Zip archives for the page. stb inflates the entries, and the records that locate them are read
// here, at the offsets in section 4.3 of PKWARE's APPNOTE.
#include <optional>
#include <vector>

#include <boost/crc.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#include <stb/stb_image.h>

#include "core/tracks/read/packed/zip.hpp"

namespace locus {
namespace {

/// A 32-bit field with this value has its true value in a Zip64 record.
constexpr std::uint64_t inZip64 = 0xFFFF'FFFF;

/// The bytes from `offset` on, which are none if it lies past the end.
std::string_view bytesFrom(std::string_view bytes, std::uint64_t offset) {
  return offset < bytes.size() ? bytes.substr(static_cast<std::size_t>(offset)) : "";
}

/// A little-endian field. Bytes past the end count as zero.
std::uint64_t fieldAt(std::string_view record, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  unsigned shift = 0;
  for (const char byte : bytesFrom(record, offset).substr(0, size)) {
    value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  return value;
}

enum class ZipMethod : std::uint8_t { Stored, Deflated, Other };

struct ZipEntry {
  std::string_view name;
  ZipMethod method = ZipMethod::Other;
  std::uint64_t checksum = 0;
  std::uint64_t size = 0;  ///< When unpacked.
  std::uint64_t packedSize = 0;
  std::uint64_t headerOffset = 0;
};

/// Takes the sizes and the offset that did not fit from the entry's extra fields.
void widenFromZip64(ZipEntry& entry, std::string_view extras) {
  constexpr std::uint64_t zip64Tag = 1;
  while (!extras.empty() && fieldAt(extras, 0, 2) != zip64Tag)
    extras = bytesFrom(extras, 4 + fieldAt(extras, 2, 2));
  std::size_t offset = 4;
  for (std::uint64_t* value : {&entry.size, &entry.packedSize, &entry.headerOffset}) {
    if (*value != inZip64) continue;
    *value = fieldAt(extras, offset, 8);
    offset += 8;
  }
}

/// The bytes from the start of the central directory, which lists the entries.
std::string_view centralDirectory(std::string_view bytes) {
  constexpr std::size_t zip64LocatorSize = 20;
  const std::size_t end = bytes.rfind("PK\5\6");
  if (end == std::string_view::npos) return "";
  std::uint64_t offset = fieldAt(bytes, end + 16, 4);
  if (offset == inZip64 && end >= zip64LocatorSize)
    offset = fieldAt(bytesFrom(bytes, fieldAt(bytes, end - zip64LocatorSize + 8, 8)), 48, 8);
  return bytesFrom(bytes, offset);
}

std::vector<ZipEntry> entriesIn(std::string_view directory) {
  constexpr std::size_t headerSize = 46;
  constexpr std::uint64_t deflateCode = 8;
  std::vector<ZipEntry> entries;
  while (directory.starts_with("PK\1\2") && directory.size() >= headerSize) {
    const std::uint64_t method = fieldAt(directory, 10, 2);
    const auto nameSize = static_cast<std::size_t>(fieldAt(directory, 28, 2));
    const auto extrasSize = static_cast<std::size_t>(fieldAt(directory, 30, 2));
    const std::uint64_t commentSize = fieldAt(directory, 32, 2);
    ZipEntry entry{.name = directory.substr(headerSize, nameSize),
                   .checksum = fieldAt(directory, 16, 4),
                   .size = fieldAt(directory, 24, 4),
                   .packedSize = fieldAt(directory, 20, 4),
                   .headerOffset = fieldAt(directory, 42, 4)};
    if (method == 0) entry.method = ZipMethod::Stored;
    if (method == deflateCode) entry.method = ZipMethod::Deflated;
    widenFromZip64(entry, bytesFrom(directory, headerSize + nameSize).substr(0, extrasSize));
    entries.push_back(entry);
    directory = bytesFrom(directory, headerSize + nameSize + extrasSize + commentSize);
  }
  return entries;
}

/// `packed` runs on past the entry, because stb reads a few bytes ahead.
std::optional<std::string> unpacked(const ZipEntry& entry, std::string_view packed) {
  const auto size = static_cast<std::size_t>(entry.size);
  if (entry.method == ZipMethod::Stored) return std::string(packed.substr(0, size));
  std::string text(size, '\0');
  if (entry.method != ZipMethod::Deflated ||
      stbi_zlib_decode_noheader_buffer(text.data(), static_cast<int>(size), packed.data(),
                                       static_cast<int>(packed.size())) < 0)
    return std::nullopt;
  return text;
}

class StbZip final : public Zip {
public:
  StbZip(std::string_view bytes, std::vector<ZipEntry> entries)
      : bytes_(bytes), entries_(std::move(entries)) {}

  [[nodiscard]] std::size_t entryCount() const override { return entries_.size(); }

  [[nodiscard]] std::string nameOf(std::size_t entry) const override {
    return std::string(entries_.at(entry).name);
  }

  std::variant<std::string, ZipFault> read(std::size_t index, std::size_t mostBytes) override {
    constexpr std::size_t headerSize = 30;
    const ZipEntry& entry = entries_.at(index);
    if (entry.size > mostBytes) return ZipFault::TooLarge;
    const std::string_view header = bytesFrom(bytes_, entry.headerOffset);
    std::optional<std::string> text = unpacked(
        entry, bytesFrom(header, headerSize + fieldAt(header, 26, 2) + fieldAt(header, 28, 2)));
    if (!text) return ZipFault::Damaged;
    boost::crc_32_type crc;
    crc.process_bytes(text->data(), text->size());
    if (crc.checksum() != entry.checksum) return ZipFault::Damaged;
    return std::move(*text);
  }

private:
  std::string_view bytes_;
  std::vector<ZipEntry> entries_;
};

}  // namespace

std::unique_ptr<Zip> openZip(std::string_view bytes) {
  std::vector<ZipEntry> entries = entriesIn(centralDirectory(bytes));
  if (entries.empty()) return nullptr;
  return std::make_unique<StbZip>(bytes, std::move(entries));
}

}  // namespace locus
