#include "core/output/output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <functional>
#include <limits>
#include <memory>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <glob.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bufferSize = std::size_t{1} << 16U;

std::vector<fs::path> protectedInputs;

/// The number in a path such as /dev/fd/3.
std::optional<int> descriptorNamedBy(const fs::path& path) {
  std::error_code error;
  const fs::path folder = fs::absolute(path, error).parent_path();
  const std::optional<double> number = parseNumber(path.filename().string());
  const bool inRange = number && *number >= 0 && *number <= std::numeric_limits<int>::max();
  if (!inRange || (folder != "/dev/fd" && !fs::equivalent(folder, "/proc/self/fd", error))) {
    return std::nullopt;
  }
  return static_cast<int>(*number);
}

/// Where a chain of symbolic links ends, even if nothing is there yet. It also ends at an open
/// descriptor.
fs::path followLinks(fs::path path) {
  constexpr int mostLinks = 40;  // As in Linux.
  std::error_code error;
  for (int links = 0; links < mostLinks && !descriptorNamedBy(path) && fs::is_symlink(path, error);
       ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// The open descriptor that `path` leads to. Opening its file again would lose the place in one
/// that the shell is appending to.
std::optional<int> openDescriptorAt(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  return descriptorNamedBy(followLinks(path));
}

}  // namespace

bool sameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path whole = fs::weakly_canonical(fs::absolute(followLinks(a), error), error);
  return !error && whole == fs::weakly_canonical(fs::absolute(followLinks(b), error), error);
}

void protectInput(const fs::path& path) {
  protectedInputs.push_back(path);
}

OutputFile::OutputFile(const fs::path& path) : name_(printable(path.string())), path_(path) {
  if (path.empty()) fail("the output path is empty; expected a file name");
  struct stat status{};
  if (const std::optional<int> open = openDescriptorAt(path)) {
    descriptor_ = ::fcntl(*open, F_DUPFD_CLOEXEC, 3);
  } else if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) openTemporary();
  } else if (!S_ISREG(status.st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (std::ranges::any_of(protectedInputs, std::bind_front(sameFile, path))) {
    fail("'{}' is also the input, which would be lost; choose another name for the output", name_);
  } else if (::access(path.c_str(), W_OK) == 0) {
    openTemporary();
    if (descriptor_ >= 0) inheritFromOlderFile();
  }
  if (descriptor_ < 0) failed();
}

void OutputFile::openTemporary() {
  path_ = followLinks(path_);
  // A hash of the name keeps numbered frames apart, within any file system's limit on length.
  const std::size_t tag = std::hash<std::string>{}(path_.filename().string());
  const auto deferred = deferInterrupts();
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = path_.parent_path() / fmt::format(".locus-{:x}-{}-{}", tag, ::getpid(), attempt);
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) return;
  }
  removal_.emplace([path = temporary_] { ::unlink(path.c_str()); });
}

void OutputFile::inheritFromOlderFile() {
  struct stat older{};
  if (::stat(path_.c_str(), &older) != 0) return;
  const bool hasAccessList = ::getxattr(path_.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
  copiesOnCommit_ =
      older.st_nlink > 1 || hasAccessList || ::fchown(descriptor_, older.st_uid, older.st_gid) != 0;
  ::fchmod(descriptor_, copiesOnCommit_ ? 0600 : older.st_mode & 0777U);
}

void OutputFile::copyIntoOlderFile() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> source(
      std::fopen(temporary_.c_str(), "rbe"), std::fclose);
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  struct stat finished{};
  if (!source || descriptor_ < 0 || ::fstat(fileno(source.get()), &finished) != 0) failed();
  // A full disk shows here, while the older contents are still whole.
  if (finished.st_size > 0 &&
      ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, finished.st_size) != 0 &&
      errno != EOPNOTSUPP) {
    failed();
  }
  for (off_t copied = 0; copied < finished.st_size;) {
    const auto left = static_cast<std::size_t>(finished.st_size - copied);
    if (::sendfile(descriptor_, fileno(source.get()), &copied, left) <= 0) failed();
  }
  if (::ftruncate(descriptor_, finished.st_size) != 0) failed();
  seal();
  ::unlink(temporary_.c_str());
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= bufferSize) flush();
}

void OutputFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0) failed();
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
  buffer_.clear();
}

void OutputFile::seal() {
  if (descriptor_ < 0) return;
  flush();
  buffer_.shrink_to_fit();
  // Some file systems report a full disk only now.
  if (!temporary_.empty() && ::fsync(descriptor_) != 0 && errno != EINVAL) failed();
  if (::close(std::exchange(descriptor_, -1)) != 0) failed();
}

void OutputFile::commit() {
  seal();
  const auto deferred = deferInterrupts();
  if (copiesOnCommit_) {
    copyIntoOlderFile();
  } else if (!temporary_.empty() && ::rename(temporary_.c_str(), path_.c_str()) != 0) {
    failed();
  }
  temporary_.clear();
}

fs::path saveAsNew(const fs::path& wanted, std::string_view bytes) {
  fs::path path = wanted;
  for (int number = 2;; ++number) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(path, error))) {
      OutputFile out(path);
      out.write(bytes);
      out.seal();
      const auto deferred = deferInterrupts();
      // Creating the name exclusively claims it, even against another window saving just now.
      const int claim = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (claim >= 0) ::close(claim);
      if (claim >= 0 || errno != EEXIST) {
        out.commit();
        return path;
      }
    }
    path.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
}

void OutputFile::failed() const {
  const int cause = errno;
  const std::string message =
      tr("cannot write '{file}': {reason}", name_, std::generic_category().message(cause));
  if (cause == EPIPE) throw ClosedPipe(message);
  throw Error(message);
}

std::vector<std::string> filesMatching(const std::string& pattern) {
  glob_t found{};
  if (pattern.empty() || ::glob(pattern.c_str(), GLOB_NOCHECK | GLOB_TILDE, nullptr, &found) != 0)
    return {};
  std::vector<std::string> names(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return names;
}

}  // namespace locus
