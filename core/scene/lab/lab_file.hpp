#pragma once

#include "core/scene/lab/document.hpp"

/// A lab file holds the work of the screen Measure. The autosave is a lab file with the other
/// screens' work added. docs/lab-files.md describes both.
namespace locus {

/// The version that this program writes, and the newest that it reads.
inline constexpr int labFormat = 1;

/// Whether a lab file holds this setting of the whole lab.
bool isKeptInLabFile(const SettingSpec& spec);

/// `over`, with the words and the model of `kept` where it gives none.
Settings withKeptSettings(const Settings& kept, Settings over);

std::string writeLabFile(const LabWork& lab);
std::string writeAutosave(const Document& document);

/// Whether a text is meant as a lab file, and not as a scene or a table.
bool isLabFile(std::string_view text);

/// Reads either kind. Refuses a damaged one by its line.
Document readLabFile(std::string_view text, const std::string& name);

}  // namespace locus
