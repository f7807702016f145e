#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace locus {

/// Parses XML within the limits on its size. pugixml expands no entities and fetches nothing.
pugi::xml_document parseXml(std::string_view text, const std::string& name);

/// A name without its namespace prefix, which each program chooses for itself.
std::string_view localName(const char* name);
pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name);
std::string_view attributeNamed(pugi::xml_node node, std::string_view name);

/// Visits the elements with this local name below `root`, in order, but none inside another. It
/// does not recurse, so that deep nesting cannot exhaust the stack.
template <class Visit>
void forEachNamed(const pugi::xml_node& root, std::string_view name, const Visit& visit) {
  for (pugi::xml_node node = root.first_child(); !node.empty();) {
    const bool wanted = localName(node.name()) == name;
    if (wanted) visit(node);
    if (!wanted && !node.first_child().empty()) {
      node = node.first_child();
      continue;
    }
    while (node != root && node.next_sibling().empty()) node = node.parent();
    node = node == root ? pugi::xml_node() : node.next_sibling();
  }
}

}  // namespace locus
