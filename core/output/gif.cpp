#include <exception>
#include <utility>

#include <cgif.h>

#include "core/base/ranges.hpp"
#include "core/output/frame_pipeline.hpp"
#include "core/output/palette.hpp"
#include "core/output/still.hpp"

namespace locus {
namespace {

/// Puts `mark` where a pixel is as it was before, and brings `before` up to date.
void markUnchanged(std::span<std::uint8_t> indices, std::span<std::uint8_t> before,
                   std::uint8_t mark) {
  constexpr std::size_t blockSize = 128;  // Most blocks of this many pixels have not changed.
  for (std::size_t first = 0; first < indices.size(); first += blockSize) {
    const auto block = indices.subspan(first, std::min(blockSize, indices.size() - first));
    const auto earlier = before.subspan(first);
    if (std::equal(block.begin(), block.end(), earlier.begin())) {
      std::fill_n(block.data(), block.size(), mark);
      continue;
    }
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (std::exchange(earlier[i], block[i]) == block[i]) block[i] = mark;
    }
  }
}

/// cgif, with its failures as exceptions.
class Encoder {
public:
  Encoder(OutputFile& out, ImageSize size, const Palette& palette) : out_(&out) {
    for (const Color color : palette.colors()) {
      append(table_, {color.red, color.green, color.blue});
    }
    table_.resize(table_.size() + 3);  // For `unchanged`.
    CGIF_Config config{};
    config.pGlobalPalette = table_.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(table_.size() / 3);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    config.pWriteFn = write;
    config.pContext = this;
    gif_ = cgif_newgif(&config);
    check(gif_ != nullptr);
  }

  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() {
    if (gif_ != nullptr) cgif_close(gif_);
  }

  /// The transparent index, which leaves a pixel as it was in the frame before.
  [[nodiscard]] std::uint8_t unchanged() const {
    return static_cast<std::uint8_t>(table_.size() / 3 - 1);
  }

  void add(std::vector<std::uint8_t>& indices, long hundredths) {
    CGIF_FrameConfig frame{};
    frame.pImageData = indices.data();
    frame.attrFlags = CGIF_FRAME_ATTR_HAS_SET_TRANS;
    frame.transIndex = unchanged();
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.delay = static_cast<std::uint16_t>(hundredths);
    check(cgif_addframe(gif_, &frame) == CGIF_OK);
  }

  /// The last frames are written only now.
  void close() { check(cgif_close(std::exchange(gif_, nullptr)) == CGIF_OK); }

private:
  /// No exception may cross cgif's C frames.
  static int write(void* self, const std::uint8_t* data, std::size_t size) {
    auto* encoder = static_cast<Encoder*>(self);
    try {
      encoder->out_->write({reinterpret_cast<const char*>(data), size});
      return 0;
    } catch (...) {
      encoder->failure_ = std::current_exception();
      return -1;
    }
  }

  void check(bool succeeded) const {
    if (failure_) std::rethrow_exception(failure_);
    if (!succeeded) fail("the GIF could not be encoded; try a smaller --size");
  }

  OutputFile* out_;
  std::vector<std::uint8_t> table_;
  std::exception_ptr failure_;
  CGIF* gif_ = nullptr;
};

}  // namespace

void writeGif(OutputFile& out, const Animation& animation) {
  if (animation.fps > 50) {
    fail("--fps: {} is too fast for a GIF, which players would then slow down; use 50 or less",
         animation.fps);
  }
  Palette palette(animation.theme, animation.film.frame(0).picture);
  Encoder encoder(out, animation.size, palette);
  std::vector<std::uint32_t> pixels;
  std::vector<std::uint8_t> before;
  const std::uint8_t unchanged = encoder.unchanged();
  double frames = 0;
  // Delays are whole hundredths of a second; rounding the running total keeps the pace.
  const auto clock = [&] { return std::lround(100 * frames / animation.fps); };
  pipeFrames<std::vector<std::uint8_t>>(
      animation,
      [&](const Picture& picture, std::vector<std::uint8_t>& indices) {
        rasterise(picture, pixels);
        palette.match(pixels, indices);
        // cgif can find these pixels itself, but takes several times as long.
        before.resize(indices.size(), unchanged);
        markUnchanged(indices, before, unchanged);
      },
      [&](std::vector<std::uint8_t>& indices) {
        const long start = clock();
        ++frames;
        encoder.add(indices, clock() - start);
      });
  encoder.close();
}

}  // namespace locus
