#include "core/tracks/read/packed/xml.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace locus {

XmlDocument::XmlDocument(std::string_view text, const std::string& name) {
  if (text.size() > limits::unpackedBytes ||
      static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::xmlTags) {
    fail("{}: this passes the limit of {} MiB or {} tags of XML; export the table as CSV", name,
         limits::unpackedBytes >> 20U, limits::xmlTags);
  }
  text_ = std::make_shared<std::string>(text);
  const std::variant<XmlTree, XmlFault> parsed = parseXmlInPlace(*text_);
  if (const auto* fault = std::get_if<XmlFault>(&parsed)) {
    fail("{}:{}: the XML is damaged ({}); save the file again", name,
         std::ranges::count(text.substr(0, fault->offset), '\n') + 1, fault->cause);
  }
  tree_ = std::get<XmlTree>(parsed);
}

std::ptrdiff_t XmlDocument::offsetOf(XmlNode element) const {
  return element.name().empty() ? 0 : element.name().data() - text_->data();
}

std::vector<XmlNode> childrenOf(XmlNode parent) {
  std::vector<XmlNode> children;
  for (XmlNode child = parent.firstChild(); !child.empty(); child = child.nextSibling())
    children.push_back(child);
  return children;
}

XmlNode childNamed(XmlNode parent, std::string_view name) {
  XmlNode child = parent.firstChild();
  while (!child.empty() && child.name() != name) child = child.nextSibling();
  return child;
}

std::string_view textIn(XmlNode element) {
  return childNamed(element, "").characters();
}

}  // namespace locus
