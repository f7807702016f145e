// XML for the page, by the RapidXML that comes with Boost, which is all in headers.
#include <optional>

#include <boost/property_tree/detail/rapidxml.hpp>

#include "core/tracks/read/packed/xml_node.hpp"

namespace locus {
namespace {

namespace rapidxml = boost::property_tree::detail::rapidxml;
using RapidNode = rapidxml::xml_node<>;

/// RapidXML recurses into each element, and a browser's stack is small. Workbooks and Tracker
/// projects go about a dozen deep.
constexpr int deepestNesting = 200;

const RapidNode& rapidNode(void* node) {
  return *static_cast<RapidNode*>(node);
}

/// The offset of the '>' that ends the markup at `start`, or npos.
std::size_t endOfMarkup(std::string_view text, std::size_t start) {
  if (text.substr(start).starts_with("<!--")) return text.find("-->", start);
  if (text.substr(start).starts_with("<![CDATA[")) return text.find("]]>", start);
  std::size_t end = text.find_first_of("\"'>", start);
  while (end != std::string_view::npos && text[end] != '>') {
    const std::size_t closingQuote = text.find(text[end], end + 1);
    if (closingQuote == std::string_view::npos) return closingQuote;
    end = text.find_first_of("\"'>", closingQuote + 1);
  }
  return end;
}

/// The offset of the first element that lies too deep.
std::optional<std::size_t> tooDeepIn(std::string_view text) {
  int depth = 0;
  for (std::size_t start = text.find('<'); start != std::string_view::npos;) {
    const std::size_t end = endOfMarkup(text, start);
    if (end == std::string_view::npos) break;
    const char kind = text[start + 1];
    if (kind == '/') --depth;
    if (kind != '/' && kind != '!' && kind != '?' && text[end - 1] != '/') ++depth;
    if (depth > deepestNesting) return start;
    start = text.find('<', end);
  }
  return std::nullopt;
}

}  // namespace

std::string_view XmlNode::name() const {
  return empty() ? "" : localName(rapidNode(node_).name());
}

std::string_view XmlNode::characters() const {
  return empty() ? "" : rapidNode(node_).value();
}

std::string_view XmlNode::attribute(std::string_view name) const {
  if (empty()) return "";
  for (const auto* one = rapidNode(node_).first_attribute(); one != nullptr;
       one = one->next_attribute()) {
    if (localName(one->name()) == name) return one->value();
  }
  return "";
}

XmlNode XmlNode::parent() const {
  return empty() ? *this : XmlNode(rapidNode(node_).parent());
}

XmlNode XmlNode::firstChild() const {
  return empty() ? *this : XmlNode(rapidNode(node_).first_node());
}

XmlNode XmlNode::nextSibling() const {
  return parent().empty() ? XmlNode() : XmlNode(rapidNode(node_).next_sibling());
}

std::variant<XmlTree, XmlFault> parseXmlInPlace(std::string& text) {
  if (const std::optional<std::size_t> offset = tooDeepIn(text))
    return XmlFault{*offset,
                    "elements nested more than " + std::to_string(deepestNesting) + " deep"};
  const auto document = std::make_shared<rapidxml::xml_document<>>();
  try {
    document->parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_no_element_values>(
        text.data());
  } catch (const rapidxml::parse_error& error) {
    return XmlFault{static_cast<std::size_t>(error.where<char>() - text.data()), error.what()};
  }
  return XmlTree{document, XmlNode(static_cast<RapidNode*>(document.get()))};
}

}  // namespace locus
