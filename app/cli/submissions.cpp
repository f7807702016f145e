#include "app/cli/submissions.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include <unistd.h>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/lab/sources.hpp"
#include "core/tracks/read/packed/zip_file.hpp"

namespace locus {
namespace {

namespace fs = std::filesystem;

bool isZipName(const std::string& name) {
  return lowerCase(name).ends_with(".zip");
}

/// What operating systems leave in folders.
bool isSystemFile(const fs::path& name) {
  return std::any_of(name.begin(), name.end(), [](const fs::path& part) {
    const std::string text = lowerCase(part.string());
    return (text.starts_with('.') && text != "." && text != "..") || text == "__macosx" ||
           text == "thumbs.db" || text == "desktop.ini";
  });
}

bool canBeMeasured(const std::string& name) {
  return looksLikeRecording(name) || lowerCase(name).ends_with(".toml");
}

/// Finds the files of one folder or zip file, and counts them against the limits.
class FileList {
public:
  explicit FileList(const std::string& whole) : whole_(printable(whole)) {
    if (!fs::is_directory(whole)) {
      addZip(whole, "", std::nullopt);
      return;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(whole)) {
      // A link could lead to the marker's own files.
      if (!entry.is_symlink() && entry.is_regular_file())
        add({.name = entry.path().lexically_relative(whole), .path = entry.path()},
            entry.file_size());
    }
  }

  std::vector<SubmittedFile> files;

private:
  /// `kept` holds the zip file itself, if that came out of another.
  void addZip(const std::string& path, const std::string& folder,
              const std::optional<UnnamedFile>& kept) {
    const std::string name = folder.empty() ? whole_ : printable(folder) + ".zip";
    for (const ZipEntry& entry : ZipFile::at(path, name).entries()) {
      if (entry.name.ends_with('/')) continue;
      std::string inside = entry.name;
      std::ranges::replace(inside, '\\', '/');  // As Windows writes them.
      add({.name = fs::path(folder) / fs::path(inside).relative_path(),
           .unpack =
               [path, name, entry, kept] {
                 UnnamedFile file;
                 ZipFile::at(path, name).read(entry, [&](std::string_view bytes) {
                   file.write(bytes);
                 });
                 return file;
               }},
          entry.size);
    }
  }

  void add(SubmittedFile file, std::uint64_t size) {
    const bool isLarge = isVideoName(file.name) || isZipName(file.name);
    if (isLarge || canBeMeasured(file.name))
      (isLarge ? videoBytes_ : otherBytes_) +=
          std::min<std::uint64_t>(size, limits::submittedVideoBytes + 1);
    if (++count_ > limits::submittedFiles || videoBytes_ > limits::submittedVideoBytes ||
        otherBytes_ > limits::submittedOtherBytes)
      failAt(whole_,
             "this passes the limit of {} files, {} GiB of videos, or {} GiB of tables and lab "
             "files; measure it in parts",
             limits::submittedFiles, limits::submittedVideoBytes >> 30U,
             limits::submittedOtherBytes >> 30U);
    if (isSystemFile(file.name)) return;
    if (!isZipName(file.name) || isInStudentsZip_) {
      files.push_back(std::move(file));
      return;
    }
    const std::size_t before = files.size();
    isInStudentsZip_ = true;
    try {
      const std::optional<UnnamedFile> kept =
          file.unpack ? std::optional(file.unpack()) : std::nullopt;
      addZip(kept ? kept->path() : file.path.string(), fs::path(file.name).replace_extension(),
             kept);
    } catch (const Error& error) {  // One student's bad file must not stop the others'.
      files.resize(before);
      files.push_back(
          {.name = file.name,
           .unpack = [reason = withoutFileName(error.what(), file.name)]() -> UnnamedFile {
             throw Error(reason);
           }});
    }
    isInStudentsZip_ = false;
  }

  std::string whole_;
  std::size_t count_ = 0;
  std::uint64_t videoBytes_ = 0;
  std::uint64_t otherBytes_ = 0;
  bool isInStudentsZip_ = false;
};

/// Moodle writes NAME_ID_assignsubmission_file, Canvas NAME_ID_FILEID_ with or without LATE_ before
/// the ID, and Blackboard ASSIGNMENT_NAME_attempt_DATE.
bool takeCourseSystemsName(const std::string& part, SubmittedFile& file) {
  static const std::regex pattern(
      R"(^(?:(.+?)_(?:LATE_)?(\d+)_(?:assignsubmission|\d{3,}_)|.+_([^_]+)_attempt_\d{4}))");
  constexpr std::size_t longestName = 255;
  const std::string start = part.substr(0, longestName);
  std::smatch found;
  if (!std::regex_search(start, found, pattern)) return false;
  file.author = found.str(1) + found.str(3);
  file.submission = file.author + "_" + found.str(2);
  return true;
}

}  // namespace

UnnamedFile::UnnamedFile() {
  std::FILE* file = std::tmpfile();
  if (file == nullptr)
    fail("no temporary file could be made: {}", std::generic_category().message(errno));
  file_.reset(file, std::fclose);
}

void UnnamedFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0)
    fail("a temporary file could not be written: {}", std::generic_category().message(errno));
}

std::string UnnamedFile::path() const {
  return fmt::format("/proc/{}/fd/{}", ::getpid(), ::fileno(file_.get()));
}

bool holdsSubmissions(const std::string& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown) || isZipName(path);
}

std::vector<SubmittedFile> submittedFiles(const std::string& path) {
  std::vector<SubmittedFile> files = FileList(path).files;
  if (files.empty()) failAt(printable(path), "there are no files in it");
  std::ranges::sort(files, {}, &SubmittedFile::name);
  // A folder that holds everything is the class's, unless a course system named it for a student.
  const std::string top = files.front().name.substr(0, files.front().name.find('/') + 1);
  SubmittedFile unused;
  const bool isWrapped = files.back().name.starts_with(top) && !takeCourseSystemsName(top, unused);
  std::set<std::string> measurable;
  for (SubmittedFile& file : files) {
    if (isWrapped) file.name.erase(0, top.size());
    const std::string part = file.name.substr(0, file.name.find('/'));
    if (!takeCourseSystemsName(part, file)) {
      file.submission = part;
      file.author = part == file.name ? fs::path(part).stem().string() : part;
    }
    if (canBeMeasured(file.name)) measurable.insert(file.submission);
  }
  std::erase_if(files, [&](const SubmittedFile& file) {
    return !canBeMeasured(file.name) && !isZipName(file.name) &&
           measurable.contains(file.submission);
  });
  return files;
}

}  // namespace locus
