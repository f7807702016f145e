#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace locus {

/// A file with no name, which is gone once the program lets go of it, however it ends.
class UnnamedFile {
public:
  UnnamedFile();
  void write(std::string_view bytes);
  /// By which this program and its children can read it.
  [[nodiscard]] std::string path() const;

private:
  std::shared_ptr<std::FILE> file_;
};

/// One file of a folder or a zip file, as a course system hands it over.
struct SubmittedFile {
  std::string name;                          ///< Its path within the whole.
  std::string submission;                    ///< The same for all the files of one student.
  std::string author;                        ///< From the name of the submission's folder or file.
  std::filesystem::path path = {};           ///< Empty within a zip file.
  std::function<UnnamedFile()> unpack = {};  ///< For those. It may be called on any thread.
};

/// Whether it is a folder, or is named as a zip file.
bool holdsSubmissions(const std::string& path);

/// In order of their names. Essays and photos are among them only for a student who handed in
/// nothing else. Refuses a whole that passes its limits.
std::vector<SubmittedFile> submittedFiles(const std::string& path);

}  // namespace locus
