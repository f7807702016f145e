#include "core/video/background.hpp"

#include <queue>

#include "core/base/parallel.hpp"
#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// The frames that are compared, spread evenly over all of them.
constexpr std::size_t sampledFrames = 7;

/// It sorts whole images against each other, which the compiler turns into vector instructions.
Image medianOf(std::vector<Image> images) {
  for (std::size_t i = 0; i <= images.size() / 2; ++i) {
    for (std::size_t k = i + 1; k < images.size(); ++k) {
      std::uint8_t* low = images[i].bytes.data();
      std::uint8_t* high = images[k].bytes.data();
      for (std::size_t at = 0, end = images[i].bytes.size(); at < end; ++at) {
        const std::uint8_t a = low[at];
        const std::uint8_t b = high[at];
        const std::uint8_t least = std::min(a, b);
        low[at] = least;
        high[at] = static_cast<std::uint8_t>(a + b - least);
      }
    }
  }
  return std::move(images[images.size() / 2]);
}

/// A guess at the table's colour in one pixel, from a neighbour whose colour is settled.
struct ColourGuess {
  float cost = 0;
  int x = 0;
  int y = 0;
  std::size_t sample = 0;
  Rgb around;  ///< The table's colour over the last few pixels on the way here.

  bool operator<(const ColourGuess& other) const { return cost > other.cost; }
};

/// For each pixel, a sample in which the table is bare, or none where they all agree with their
/// median. That would keep a ball that rests for most of the time. So the table is grown into the
/// disputed pixels, always by the smoothest step.
class BareSamples {
public:
  BareSamples(const std::vector<Image>& samples, const Image& median)
      : samples_(&samples), chosen_(median.bytes.size() / 3, agreed) {
    for (const Image& sample : samples) {
      forPixels(median, boundsOf(median), [&](int x, int y, Vec2 /*place*/) {
        if ((pixelAt(sample, x, y) - pixelAt(median, x, y)).size() > tracking::usualFlicker)
          at(x, y) = disputed;
      });
    }
    forPixels(median, boundsOf(median), [&](int x, int y, Vec2 /*place*/) {
      if (at(x, y) == agreed) guessAround(x, y, pixelAt(median, x, y));
    });
    while (!guesses_.empty()) {
      const ColourGuess guess = guesses_.top();
      guesses_.pop();
      if (at(guess.x, guess.y) != disputed) continue;
      at(guess.x, guess.y) = guess.sample;
      guessAround(guess.x, guess.y,
                  mixed(guess.around, pixelAt(samples[guess.sample], guess.x, guess.y), 0.2));
    }
  }

  std::size_t& at(int x, int y) { return chosen_[samples_->front().placeOf(x, y) / 3]; }

  static constexpr std::size_t agreed = sampledFrames;
  static constexpr std::size_t disputed = sampledFrames + 1;

private:
  void guessAround(int fromX, int fromY, Rgb around) {
    for (const auto& [x, y] : {std::pair{fromX - 1, fromY},
                               {fromX + 1, fromY},
                               {fromX, fromY - 1},
                               {fromX, fromY + 1}}) {
      if (!boundsOf(samples_->front()).contains(Vec2{x + 0.5, y + 0.5}) || at(x, y) != disputed)
        continue;
      ColourGuess best{std::numeric_limits<float>::max()};
      for (std::size_t i = 0; i < samples_->size(); ++i) {
        const Rgb colour = pixelAt((*samples_)[i], x, y);
        const auto differs = [&, column = x, row = y](const Image& other) {
          return (pixelAt(other, column, row) - colour).size() > tracking::usualFlicker;
        };
        // Of two colours that fit alike, the one that more samples show is the table's.
        const float cost = (colour - around).size() +
                           static_cast<float>(std::ranges::count_if(*samples_, differs));
        if (cost < best.cost) best = {cost, x, y, i, around};
      }
      guesses_.push(best);
    }
  }

  const std::vector<Image>* samples_;
  std::vector<std::size_t> chosen_;
  std::priority_queue<ColourGuess> guesses_;
};

}  // namespace

Background::Background(std::span<const AlignedFrame> frames,
                       const std::optional<AlignedFrame>& earlier) {
  std::vector<Image> samples(sampledFrames);
  std::vector<Image> halves(sampledFrames);
  parallelJobs(sampledFrames, defaultThreads(), [&](std::size_t i) {
    const AlignedFrame& frame =
        i == 1 && earlier ? *earlier : frames[i * (frames.size() - 1) / (sampledFrames - 1)];
    samples[i] = resampled(*frame.whole, frame.pose, frame.gain);
    halves[i] = halved(samples[i]);
  });
  whole_ = medianOf(samples);
  const Image median = halved(whole_);
  BareSamples bare(halves, median);
  forPixels(median, boundsOf(median), [&](int x, int y, Vec2 place) {
    const std::size_t sample = bare.at(x, y);
    if (sample >= sampledFrames ||
        (pixelAt(halves[sample], x, y) - pixelAt(median, x, y)).size() < tracking::usualFlicker / 2)
      return;
    forPixels(whole_, Rect::around(place * 2, 1), [&](int column, int row, Vec2 /*place*/) {
      setPixel(whole_, column, row, pixelAt(samples[sample], column, row));
    });
  });
  half_ = halved(whole_);
  slack_.resize(half_.bytes.size() / 3);
  forPixels(half_, boundsOf(half_).grown(-1), [&](int x, int y, Vec2 /*place*/) {
    const float change = (pixelAt(half_, x + 1, y) - pixelAt(half_, x - 1, y)).size() +
                         (pixelAt(half_, x, y + 1) - pixelAt(half_, x, y - 1)).size();
    slack_[half_.placeOf(x, y) / 3] = static_cast<std::uint8_t>(change / 6);
  });
}

Foreground Background::foregroundOf(const AlignedFrame& frame) const {
  const Image half = resampled(*frame.half, halved(frame.pose), {1, 1, 1});
  Foreground foreground{half.width, half.height, std::vector<std::uint8_t>(slack_.size())};
  const auto width = static_cast<std::size_t>(half.width);
  for (int y = 0; y < half.height; ++y) {
    const std::uint8_t* seen = &half.bytes[half.placeOf(0, y)];
    const std::uint8_t* table = &half_.bytes[half.placeOf(0, y)];
    std::uint8_t* out = &foreground.contrasts[half.placeOf(0, y) / 3];
    const std::uint8_t* slack = &slack_[half.placeOf(0, y) / 3];
    const Rgb gain = frame.gain;
    for (std::size_t x = 0; x < width; ++x, seen += 3, table += 3) {
      const float contrast = contrastOf(rgbAt(seen) * gain, rgbAt(table), Shadows::Counted);
      out[x] = static_cast<std::uint8_t>(std::clamp(static_cast<int>(contrast) - slack[x], 0, 255));
    }
  }
  std::vector<double> some;
  for (std::size_t i = 0; i < foreground.contrasts.size(); i += 211)
    some.push_back(foreground.contrasts[i] + slack_[i]);
  foreground.threshold =
      greater(tracking::leastContrast, tracking::noiseFactor * quantileOf(some, 0.5));
  return foreground;
}

}  // namespace locus
