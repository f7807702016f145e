#include "core/tracks/read/packed/archive.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace locus {

Archive::Archive(std::string_view bytes, std::string name)
    : name_(std::move(name)), zip_(openZip(bytes)) {
  if (!zip_) {
    fail("{}: this archive is damaged or cut short; save it again, or export the table as CSV",
         name_);
  }
  const std::size_t count = zip_->entryCount();
  if (count > limits::archiveEntries)
    fail("{}: its {} entries pass the limit of {}", name_, count, limits::archiveEntries);
  for (std::size_t i = 0; i < count; ++i) entries_.push_back(zip_->nameOf(i));
}

bool Archive::has(const std::string& entry) const {
  return std::ranges::count(entries_, entry) > 0;
}

std::string Archive::read(const std::string& entry) {
  const auto found = std::ranges::find(entries_, entry);
  if (found == entries_.end())
    fail("{}: {} is missing from it; save the file again", name_, inQuotes(entry));
  std::variant<std::string, ZipFault> result = zip_->read(
      static_cast<std::size_t>(found - entries_.begin()), limits::unpackedBytes - unpacked_);
  if (auto* text = std::get_if<std::string>(&result)) {
    unpacked_ += text->size();
    return std::move(*text);
  }
  if (std::get<ZipFault>(result) == ZipFault::TooLarge) {
    fail("{}: it unpacks to more than the limit of {} MiB; export the table as CSV", name_,
         limits::unpackedBytes >> 20U);
  }
  fail("{}: {} is damaged or encrypted; save the file again, with no password", name_,
       inQuotes(entry));
}

}  // namespace locus
