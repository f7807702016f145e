#pragma once

#include "app/page/address.hpp"
#include "app/page/control_encoder.hpp"
#include "app/page/page_host.hpp"
#include "app/viewer/viewer.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/settings/appearance.hpp"

namespace locus {

/// The viewer as the page's script sees it: commands go in, and JSON comes out.
/// app/page/script/protocol.ts lists the commands and gives the shape of each answer.
class Session {
public:
  /// The command's name, and then its arguments.
  using Command = std::span<const std::string>;

  /// Returns a JSON object, whose members the script adds to its reply.
  JsonValue run(Command command);

  PageHost& host() { return host_; }

private:
  /// The commands with which the worker decodes a video.
  JsonValue decode(Command command);
  void start(Command arguments);
  void change(Command command);
  void point(Command command);
  void goTo(Command pairs, Arrival arrival);
  void show(const Destination& destination, Arrival arrival);
  void pressKey(const std::string& key);
  [[nodiscard]] Appearance look(Command sizeAndDetail) const;
  [[nodiscard]] JsonValue mainPicture(Command command);
  [[nodiscard]] JsonValue sidePictures(Command command);
  [[nodiscard]] JsonValue address() const;

  PageHost host_;
  ControlEncoder controlEncoder_;
  std::vector<Scene> exported_{1};
  std::shared_ptr<VideoJob> decoding_;
  Viewer viewer_{labFor(asFirstShown({}), host_), host_};
  bool opened_ = false;        ///< Whether the viewer shows anything that the reader asked for.
  bool prefersStill_ = false;  ///< Whether the reader prefers reduced motion.
  std::string_view readersLanguage_;  ///< What the page shows unless it is told another.
  JsonValue sentWords_;               ///< What the page was last given to say by itself.
  bool moved_ = false;                ///< Whether the last passing of time changed the picture.
};

}  // namespace locus
