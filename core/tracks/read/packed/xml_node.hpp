#pragma once

/// What the readers need of an XML library. The program uses pugixml. The page uses
/// app/page/readers, because system packages hold pugixml only as machine code.
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace locus {

/// An element or a piece of text in a document, which must outlive it. An empty node stands for one
/// that was not found, and everything that is asked of it is empty too.
class XmlNode {
public:
  XmlNode() = default;
  explicit XmlNode(void* libraryNode) : node_(libraryNode) {}

  [[nodiscard]] bool empty() const { return node_ == nullptr; }
  /// An element's local name. Text has none.
  [[nodiscard]] std::string_view name() const;
  /// The characters of a piece of text.
  [[nodiscard]] std::string_view characters() const;
  /// The value of the attribute with this local name.
  [[nodiscard]] std::string_view attribute(std::string_view name) const;
  [[nodiscard]] XmlNode parent() const;
  [[nodiscard]] XmlNode firstChild() const;
  [[nodiscard]] XmlNode nextSibling() const;

  bool operator==(const XmlNode&) const = default;

private:
  void* node_ = nullptr;
};

/// A name without its namespace prefix, which each program chooses for itself.
inline std::string_view localName(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

struct XmlTree {
  std::shared_ptr<void> memory;  ///< Owns the nodes.
  XmlNode root;                  ///< The parent of the outermost element.
};

struct XmlFault {
  std::size_t offset = 0;  ///< In bytes.
  std::string cause;
};

/// Parses UTF-8, which it overwrites and then points into. It expands no entities that the document
/// declares, and fetches nothing.
std::variant<XmlTree, XmlFault> parseXmlInPlace(std::string& text);

}  // namespace locus
