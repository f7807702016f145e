#include <pugixml.hpp>

#include "core/tracks/read/packed/xml_node.hpp"

namespace locus {
namespace {

pugi::xml_node pugiNode(void* node) {
  return pugi::xml_node(static_cast<pugi::xml_node_struct*>(node));
}

}  // namespace

std::string_view XmlNode::name() const {
  return localName(pugiNode(node_).name());
}

std::string_view XmlNode::characters() const {
  return pugiNode(node_).value();
}

std::string_view XmlNode::attribute(std::string_view name) const {
  return pugiNode(node_)
      .find_attribute([&](pugi::xml_attribute one) { return localName(one.name()) == name; })
      .value();
}

XmlNode XmlNode::parent() const {
  return XmlNode(pugiNode(node_).parent().internal_object());
}

XmlNode XmlNode::firstChild() const {
  return XmlNode(pugiNode(node_).first_child().internal_object());
}

XmlNode XmlNode::nextSibling() const {
  return XmlNode(pugiNode(node_).next_sibling().internal_object());
}

std::variant<XmlTree, XmlFault> parseXmlInPlace(std::string& text) {
  const auto document = std::make_shared<pugi::xml_document>();
  const pugi::xml_parse_result result = document->load_buffer_inplace(
      text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status != pugi::status_ok)
    return XmlFault{static_cast<std::size_t>(result.offset), result.description()};
  return XmlTree{document, XmlNode(document->internal_object())};
}

}  // namespace locus
