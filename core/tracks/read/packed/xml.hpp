#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tracks/read/packed/xml_node.hpp"

namespace locus {

/// XML that has been parsed within the limits on its size.
class XmlDocument {
public:
  XmlDocument(std::string_view text, const std::string& name);

  [[nodiscard]] XmlNode root() const { return tree_.root; }
  /// Where an element starts in the text, in bytes.
  [[nodiscard]] std::ptrdiff_t offsetOf(XmlNode element) const;

private:
  std::shared_ptr<std::string> text_;  ///< The nodes point into it, so it must never move.
  XmlTree tree_;
};

std::vector<XmlNode> childrenOf(XmlNode parent);
XmlNode childNamed(XmlNode parent, std::string_view name);
/// The first piece of text in an element.
std::string_view textIn(XmlNode element);

/// Visits the elements with this local name below `root`, in order, but none inside another. It
/// does not recurse, so that deep nesting cannot exhaust the stack.
template <class Visit>
void forEachNamed(XmlNode root, std::string_view name, const Visit& visit) {
  for (XmlNode node = root.firstChild(); !node.empty();) {
    const bool wanted = node.name() == name;
    if (wanted) visit(node);
    if (!wanted && !node.firstChild().empty()) {
      node = node.firstChild();
      continue;
    }
    while (node != root && node.nextSibling().empty()) node = node.parent();
    node = node == root ? XmlNode() : node.nextSibling();
  }
}

}  // namespace locus
