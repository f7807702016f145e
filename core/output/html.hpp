// A web page in one file. Its still picture shows in a browser that can run neither kind of page.

#pragma once

#include "core/output/animation.hpp"
#include "core/scene/scene.hpp"

namespace locus {

/// The live lab: `module` is the core compiled to WebAssembly, and the reader can page through
/// `scenes`.
void writeLivePage(OutputFile& out, std::string_view module, std::span<const Scene> scenes,
                   const Picture& still, const Metadata& metadata);

/// The same page with frames that were drawn here, and no physics. Returns its size in bytes.
std::size_t writeReplayPage(OutputFile& out, const Animation& animation, const Settings& settings);

/// The WebAssembly module, from beside the program or from where it was installed; nothing if this
/// build has none.
std::optional<std::string> findLabModule();

}  // namespace locus
