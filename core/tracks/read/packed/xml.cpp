#include "core/tracks/read/packed/xml.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace locus {

pugi::xml_document parseXml(std::string_view text, const std::string& name) {
  if (text.size() > limits::unpackedBytes ||
      static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::xmlTags) {
    fail("{}: this passes the limit of {} MiB or {} tags of XML; export the table as CSV", name,
         limits::unpackedBytes >> 20U, limits::xmlTags);
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status != pugi::status_ok) {
    const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
    fail("{}:{}: the XML is damaged ({}); save the file again", name,
         std::ranges::count(before, '\n') + 1, result.description());
  }
  return document;
}

std::string_view localName(const char* name) {
  const std::string_view whole = name;
  return whole.substr(whole.find(':') + 1);
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return localName(child.name()) == name; });
}

std::string_view attributeNamed(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute one) { return localName(one.name()) == name; })
      .value();
}

}  // namespace locus
