#include "app/viewer/window/window.hpp"
#include "core/base/error.hpp"

namespace locus {

void showWindow(Viewer& /*viewer*/, DesktopHost& /*host*/, Shading /*shading*/,
                AutosaveFile& /*autosave*/) {
  fail(
      "this locus was built without its window (LOCUS_VIEWER=OFF); 'locus export -o shot.png' "
      "draws the same pictures");
}

}  // namespace locus
