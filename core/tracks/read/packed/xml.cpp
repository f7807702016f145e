#include "core/tracks/read/packed/xml.hpp"

#include <algorithm>
#include <sstream>

#include <boost/property_tree/xml_parser.hpp>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"

namespace locus {
namespace {

bool hasLocalName(std::string_view whole, std::string_view name) {
  return whole.substr(whole.find(':') + 1) == name;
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

/// The parser recurses into each element, so deep nesting would exhaust the stack.
bool isTooDeep(std::string_view text) {
  int depth = 0;
  for (std::size_t start = text.find('<');
       start != std::string_view::npos && depth <= limits::xmlDepth;) {
    const std::size_t end = endOfMarkup(text, start);
    if (end == std::string_view::npos) break;
    const char kind = text[start + 1];
    if (kind == '/') --depth;
    if (kind != '/' && kind != '!' && kind != '?' && text[end - 1] != '/') ++depth;
    start = text.find('<', end);
  }
  return depth > limits::xmlDepth;
}

}  // namespace

XmlNode parseXml(std::string_view text, const std::string& name) {
  if (text.size() > limits::unpackedBytes ||
      static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::xmlTags ||
      isTooDeep(text)) {
    failAt(name,
           "this passes the limit of {} MiB or {} tags of XML, nested {} deep; export the table as "
           "CSV",
           limits::unpackedBytes >> 20U, limits::xmlTags, limits::xmlDepth);
  }
  namespace parser = boost::property_tree::xml_parser;
  XmlNode root;
  std::istringstream stream{std::string(text)};
  try {
    parser::read_xml(stream, root, parser::no_concat_text | parser::no_comments);
  } catch (const parser::xml_parser_error& error) {
    fail("{}:{}: the XML is damaged ({}); save the file again", name, error.line(),
         error.message());
  }
  return root;
}

std::vector<const XmlNode*> elementsNamed(const XmlNode& root, std::string_view name) {
  std::vector<const XmlNode*> found;
  for (const auto& [tag, child] : root) {
    if (tag.starts_with('<')) continue;  // Attributes and text.
    if (hasLocalName(tag, name)) {
      found.push_back(&child);
    } else {
      append(found, elementsNamed(child, name));
    }
  }
  return found;
}

const XmlNode& childNamed(const XmlNode& parent, std::string_view name) {
  static const XmlNode none;
  for (const auto& [tag, child] : parent) {
    if (hasLocalName(tag, name)) return child;
  }
  return none;
}

std::string_view attributeOf(const XmlNode& element, std::string_view name) {
  return childNamed(childNamed(element, "<xmlattr>"), name).data();
}

std::string textIn(const XmlNode& element) {
  std::string text = element.data();
  for (const auto& [tag, child] : element) {
    if (tag != "<xmlattr>") text += textIn(child);
  }
  return text;
}

}  // namespace locus
