#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "app/cli/command.hpp"
#include "app/terminal.hpp"
#include "core/base/language.hpp"
#include "core/output/output_file.hpp"
#include "core/picture/image_format.hpp"
#include "core/tables/table.hpp"

namespace locus {

/// In lower case, without the dot.
std::string extensionOf(const std::filesystem::path& path);

/// What a path's extension asks for, if it names a table format.
std::optional<TableFormat> formatByExtension(const std::filesystem::path& path);

/// Where a command's results go, and in what form. It is opened before the work starts, so that a
/// bad path is refused at once.
struct Report {
  /// A command that names `pictures` also takes one of those, or a .toml file, after -o. Its table
  /// then goes to standard output.
  Report(const Arguments& arguments, const std::string& job,
         const std::vector<ImageFormat>& pictures = {});

  std::optional<ImageFormat> image;
  std::unique_ptr<OutputFile> file;  ///< For that picture or .toml file.
  TableFormat format;
  OutputFile out;
  ProgressLine progressLine;

  /// For work whose rows appear as it goes: on a terminal, they are the sign of progress.
  [[nodiscard]] Progress streamingProgress();
  void commit();

  std::optional<InEnglish> english;  ///< CSV and JSON are never translated.

private:
  bool onTerminal_;
};

/// The settings that were given, by their keys in a scene file.
RawJson settingsJson(const Settings& settings);

}  // namespace locus
