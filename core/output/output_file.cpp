#include "core/output/output_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/unicode.hpp"

namespace locus {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bufferSize = std::size_t{1} << 16U;

/// The standard stream that `path` names, or -1. Opening one again would lose its place in a file
/// that the shell is appending to.
int standardStream(const fs::path& path) {
  if (path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1" || path == "-") {
    return STDOUT_FILENO;
  }
  return path == "/dev/stderr" || path == "/dev/fd/2" ? STDERR_FILENO : -1;
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fs::path followLinks(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : name_(printable(path.string())), path_(path) {
  if (path.empty()) fail("the output path is empty; expected a file name");
  struct stat status{};
  if (const int stream = standardStream(path); stream >= 0) {
    descriptor_ = ::fcntl(stream, F_DUPFD_CLOEXEC, 3);
  } else if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) stage();
  } else if (!S_ISREG(status.st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (::access(path.c_str(), W_OK) == 0) {
    stage();
    if (descriptor_ >= 0) ::fchmod(descriptor_, status.st_mode & 0777U);
  }
  if (descriptor_ < 0) failed();
}

void OutputFile::stage() {
  path_ = followLinks(path_);
  // A hash of the name keeps numbered frames apart, within any file system's limit on length.
  const std::size_t tag = std::hash<std::string>{}(path_.filename().string());
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = path_.parent_path() / fmt::format(".locus-{:x}-{}-{}", tag, ::getpid(), attempt);
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) return;
  }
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
  if (!temporary_.empty() && ::rename(temporary_.c_str(), path_.c_str()) != 0) failed();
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
      fmt::format("cannot write '{}': {}", name_, std::generic_category().message(cause));
  if (cause == EPIPE) throw ClosedPipe(message);
  throw Error(message);
}

}  // namespace locus
