// A scene file, through validation and a moment of its run.

#include <cstdint>

#include "core/physics/world/simulation.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/resolve/sweep_settings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace locus;
  Scene scene;
  try {
    scene = readScene(std::string(data, data + size), "");
  } catch (const Error&) {
    return 0;
  }
  if (writeScene(readScene(writeScene(scene), "")) != writeScene(scene)) std::abort();
  for (const Member& member : scene.members) {
    const auto* crowd = std::get_if<Crowd>(&member.content);
    if (crowd != nullptr && crowd->count > 50) return 0;  // Sound, but slow.
  }
  try {
    Warnings warnings;
    if (scene.isSweep()) {
      makeSweep(scene.settings, Purpose::Table, warnings);
      return 0;
    }
    const Experiment run = makeExperiment(scene, warnings);
    const auto enough = [](double) { fail("enough"); };
    for (const Motion& ball : simulate(run.world, {})->motionsAt(run.dots.duration, enough)) {
      if (!isFinite(ball.position) || !isFinite(ball.velocity)) std::abort();
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
