#include "app/page/page_host.hpp"

#include <chrono>

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/picture/picture_json.hpp"

namespace locus {

double PageHost::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string PageHost::read(const std::string& name, std::size_t most) const {
  const auto file = files_.find(name);
  if (file == files_.end()) fail("cannot read {}: choose the file under Open", inQuotes(name));
  if (file->second.size > static_cast<double>(most))
    fail("cannot read {}: it is over the limit of {} MiB", inQuotes(name), most >> 20U);
  return file->second.bytes;
}

std::string PageHost::save(const std::string& name, const std::string& bytes) {
  const bool isText = !name.ends_with(".zip");
  outputs_.push_back({{"kind", isText ? "text" : "base64"},
                      {"name", name},
                      {"text", isText ? bytes : base64(bytes)}});
  return name;
}

std::string PageHost::savePicture(ImageFormat format, const Picture& picture,
                                  const Metadata& metadata) {
  const std::string kind(nameOf(format));
  outputs_.push_back({{"kind", kind},
                      {"name", "locus." + kind},
                      {"picture", encode(picture)},
                      {"title", metadata.title},
                      {"settings", metadata.settings}});
  return "locus." + kind;
}

void PageHost::paint(const std::vector<Picture>& pictures, PngUser use) {
  outputs_.push_back(
      {{"kind", "paint"},
       {"pictures", transformed(pictures, [this](const Picture& one) { return encode(one); })}});
  pngUsers_.push_back(std::move(use));
}

void PageHost::takePngs(const std::vector<std::string>& pngs) {
  if (pngUsers_.empty()) return;  // The lab was stopped meanwhile.
  pngUsers_.front()(pngs);
  pngUsers_.pop_front();
}

void PageHost::copy(const std::string& text) {
  outputs_.push_back({{"kind", "copy"}, {"text", text}});
}

std::string PageHost::savePrintout(const std::string& stem, const Printout& printout) {
  // The browser holds each page as a photograph, in memory.
  constexpr std::size_t mostPages = 800;
  if (printout.pages.size() > mostPages)
    fail("a browser can save {most} pages at once, and these are {pages}; save them in parts",
         mostPages, printout.pages.size());
  const JsonValue pages =
      transformed(printout.pages, [this](const Picture& page) { return encode(page); });
  outputs_.push_back({{"kind", "pages"},
                      {"name", stem + ".pdf"},
                      {"pages", pages},
                      {"title", printout.metadata.title}});
  return stem + ".pdf";
}

JsonValue PageHost::encode(const Picture& picture) {
  for (const Layer& layer : picture.layers) {
    for (const Shape& shape : layer.shapes) {
      const auto* photo = std::get_if<Photo>(&shape);
      // Those that are about to be dropped are sent again, so that a picture never loses one to its
      // neighbours.
      if (photo == nullptr || contains(photoKeys_, keyOf(*photo->image))) continue;
      photoKeys_.push_back(keyOf(*photo->image));
      newPhotos_.push_back(photo->image);
      if (photoKeys_.size() > heldPhotos / 2) photoKeys_.pop_front();
    }
  }
  return PictureEncoder().encode(picture);
}

}  // namespace locus
