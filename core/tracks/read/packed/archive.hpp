#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/tracks/read/packed/zip.hpp"

namespace locus {

/// A zip file in memory. All that is read from it counts towards one limit.
class Archive {
public:
  /// `bytes` must outlive the archive.
  Archive(std::string_view bytes, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }
  [[nodiscard]] bool has(const std::string& entry) const;
  std::string read(const std::string& entry);

private:
  std::string name_;
  std::unique_ptr<Zip> zip_;
  std::vector<std::string> entries_;
  std::size_t unpacked_ = 0;
};

}  // namespace locus
