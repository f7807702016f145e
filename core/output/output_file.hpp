#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text_sink.hpp"
#include "core/output/interrupt.hpp"

namespace locus {

/// The reader of a pipe has gone, as `head` does when it has seen enough.
class ClosedPipe : public Error {
public:
  using Error::Error;
};

/// Whether two paths lead to one regular file, or would once it is written.
bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// From now on, no `OutputFile` may replace this file.
void protectInput(const std::filesystem::path& path);

/// A file that appears whole or not at all. Bytes go to a temporary file beside it, which takes its
/// name on `commit` and is otherwise removed. Devices, pipes and open descriptors such as
/// /dev/stdout cannot be replaced, so they are written directly.
///
/// A new file could not have an older one's hard links or access list, and perhaps not its owner.
/// In that case `commit` reserves the space and copies the finished bytes into the older file.
class OutputFile final : public TextSink {
public:
  /// Refuses at once a path that cannot be written.
  explicit OutputFile(const std::filesystem::path& path);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  void write(std::string_view bytes) override;

  /// Puts everything on disk and closes the file, but leaves any older one in place.
  void seal();
  void commit();
  /// Writes its last bytes, or all of them, and commits.
  void commit(std::string_view bytes) {
    write(bytes);
    commit();
  }

  /// For another program to write; empty for a device or a pipe.
  [[nodiscard]] const std::filesystem::path& temporaryPath() const { return temporary_; }

private:
  void openTemporary();
  void inheritFromOlderFile();
  void copyIntoOlderFile();
  void flush();
  [[noreturn]] void failed() const;

  std::string name_;  ///< As the user gave it.
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  bool copiesOnCommit_ = false;
  std::string buffer_;
  std::optional<OnInterrupt> removal_;
};

/// Writes under the first free name of NAME.EXT, NAME-2.EXT and so on, and returns it.
std::filesystem::path saveAsNew(const std::filesystem::path& wanted, std::string_view bytes);

/// The paths that a shell would make of a pattern, or the pattern itself if there are none.
std::vector<std::string> filesMatching(const std::string& pattern);

}  // namespace locus
