// Run by ./dev bench, in a scratch folder and with this build on the PATH.

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"
#include "tests/support/scenes.hpp"

namespace locus::bench {
namespace {

void files() {
  std::ofstream tracks("tracks.csv");
  tracks << "t,x1,y1,x2,y2\n";
  for (int row = 0; row < 1'000'000; ++row) {
    const double since = row / 1e3 - 500;  // A half-ball hit.
    const double after = std::max(since, 0.0);
    tracks << fmt::format("{:.3f},{:.7f},{:.7f},{:.7f},{:.7f}\n", row / 1e3,
                          since - 0.75 * after - 0.0433013, 0.025 + 0.4330127 * after, 0.75 * after,
                          -0.4330127 * after);
  }
  tracks.close();
  result("a million rows of tracks, s", shown("measure", "locus measure tracks.csv").seconds,
         "about 1");
  result("the default GIF, s",
         shown("the default GIF", "locus export --format gif -o /dev/stdout").seconds, "none");
  result("the default MP4, s", shown("the default MP4", "locus export -o sweep.mp4").seconds,
         "none");

  std::ofstream balls("balls.toml");
  balls << "duration = 1e-9\n";
  for (int i = 0; i < 10'000; ++i)
    balls << test::ball({std::fmod(i, 100) * 2.5, std::floor(i / 100.0) * 2.5},
                        {0.1, 1.0 / (i + 1)});
  balls.close();
  result("reading 10,000 [[ball]] tables, s", shown("run", "locus run balls.toml").seconds, "none");
}

void video() {
  // The simulated example with a long wait before it, at the size and bit rate of a phone's video.
  const auto film = [](std::string_view name, int seconds, std::string_view size) {
    measure(fmt::format("[ -f {0} ] || {{ locus measure --sample -o coins.mp4 && ffmpeg -v error "
                        "-i coins.mp4 -vf tpad=start_mode=clone:start_duration={1},scale={2} "
                        "-preset veryfast -b:v 16M {0}; }}",
                        name, seconds, size),
            1);
  };
  film("phone.mp4", 9, "1920:1080,noise=alls=5:allf=t");
  const double decoding = shown("ffmpeg", "ffmpeg -v error -i phone.mp4 -f null -").seconds;
  result("1080p at 60 frames a second, over decoding alone",
         shown("measure", "locus measure phone.mp4").seconds / decoding, "under 3");
  film("long.mp4", 600, "960:540,fps=30");
  result("memory for ten minutes, MB", measure("locus measure long.mp4", 1).peakBytes / 1e6,
         "under 400");
  scoreFilms();
}

void page() {
  static_cast<void>(std::fflush(stdout));
  measure(shellWord(LOCUS_SOURCE_DIR) + "/tests/page/run.sh .. bench >&2", 1);
}

void window() {
  measure("xvfb-run -a -s '-screen 0 1280x720x24' locus_frame_bench >frame 2>/dev/null", 1);
  double milliseconds = 0;
  std::ifstream("frame") >> milliseconds;
  result("a frame of the window, ms", milliseconds, "under 16");
}

}  // namespace
}  // namespace locus::bench

int main(int argc, char** argv) try {
  using namespace locus::bench;
  const std::vector<std::pair<std::string_view, void (*)()>> parts{
      {"sweep", sweep}, {"crowd", crowd}, {"scale", scale}, {"rigid", rigid},   {"table", table},
      {"race", race},   {"files", files}, {"video", video}, {"window", window}, {"page", page}};
  bool any = false;
  for (const auto& [name, run] : parts) {
    if (argc > 1 && name != argv[1]) continue;
    fmt::print("{}\n", name);
    run();
    any = true;
  }
  if (!any)
    locus::fail(
        "the parts are sweep, crowd, scale, rigid, table, race, files, video, window and page");
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 2;
}
