#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <boost/property_tree/ptree.hpp>

/// Names here are local: without the namespace prefix, which each program chooses for itself.
namespace locus {

using XmlNode = boost::property_tree::ptree;

/// The parent of the outermost element. It expands no declared entities, and fetches nothing.
XmlNode parseXml(std::string_view text, const std::string& name);

/// The elements with this name at any depth below `root`, in order, but none inside another.
std::vector<const XmlNode*> elementsNamed(const XmlNode& root, std::string_view name);

/// The first child with this name, or else an empty node.
const XmlNode& childNamed(const XmlNode& parent, std::string_view name);

std::string_view attributeOf(const XmlNode& element, std::string_view name);

/// All the text in an element and those within it.
std::string textIn(const XmlNode& element);

}  // namespace locus
