#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

struct zip;

namespace locus {

struct ZipEntry {
  std::size_t index = 0;
  std::string name;
  std::uint64_t size = 0;  ///< Once unpacked, as the archive says.
};

/// A zip file, through libzip. The page does not have it. Messages start with its `name`.
class ZipFile {
public:
  static ZipFile at(const std::string& path, const std::string& name);
  /// The bytes must outlive it.
  static ZipFile of(std::string_view bytes, const std::string& name);

  [[nodiscard]] std::vector<ZipEntry> entries() const;
  /// Hands over the entry's bytes in parts. Refuses any beyond its stated size.
  void read(const ZipEntry& entry, const std::function<void(std::string_view)>& take) const;

private:
  ZipFile(zip* opened, std::string name);

  std::shared_ptr<zip> zip_;
  std::string name_;
};

}  // namespace locus
