#pragma once

#include <string>
#include <vector>

namespace locus {

/// Takes files that are dropped on a window, by the XDND protocol. SFML discards its messages, so
/// they are sent to a hidden window on our own connection, which the protocol calls a proxy.
class FileDrops {
public:
  /// `display` is Xlib's, and must outlive this.
  FileDrops(void* display, unsigned long window);

  /// Answers the messages that have come, and returns the paths of any files that were dropped.
  std::vector<std::string> take();

private:
  void answer(const char* message, long first, long second, long last) const;

  void* display_;
  unsigned long window_;
  unsigned long proxy_;
  unsigned long source_ = 0;
};

}  // namespace locus
