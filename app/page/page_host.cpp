#include "app/page/page_host.hpp"

#include <chrono>

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/picture/picture_json.hpp"

namespace locus {

double PageHost::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string PageHost::read(const std::string& name, std::size_t most) const {
  const auto file = files_.find(name);
  if (file == files_.end())
    fail("an address cannot hold the file {}; open it again", inQuotes(name));
  if (file->second.size > static_cast<double>(most))
    fail("cannot read {}: it is over the limit of {} MiB", inQuotes(name), most >> 20U);
  return file->second.bytes;
}

std::string PageHost::save(const std::string& name, const std::string& bytes) {
  outputs_.push_back({{"kind", "text"}, {"name", name}, {"text", bytes}});
  return name;
}

std::string PageHost::savePicture(ImageFormat format, const Picture& picture,
                                  const Metadata& metadata) {
  const std::string kind(nameOf(format));
  outputs_.push_back({{"kind", kind},
                      {"name", "locus." + kind},
                      {"picture", PictureEncoder().encode(picture)},
                      {"title", metadata.title},
                      {"settings", metadata.settings}});
  return "locus." + kind;
}

void PageHost::copy(const std::string& text) {
  outputs_.push_back({{"kind", "copy"}, {"text", text}});
}

std::string PageHost::saveDocument(const std::string& stem, const Document& document) {
  Json::array_t pages;
  pages.reserve(document.pages.size());
  for (const Picture& page : document.pages) pages.push_back(PictureEncoder().encode(page));
  outputs_.push_back({{"kind", "pages"},
                      {"name", stem + ".html"},
                      {"pages", pages},
                      {"title", document.metadata.title}});
  return stem + ".html";
}

}  // namespace locus
