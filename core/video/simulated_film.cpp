#include "core/video/simulated_film.hpp"

#include "core/math/angle.hpp"
#include "core/physics/world/simulation.hpp"

namespace locus {
namespace {

constexpr double coinRadius = 0.0125;
constexpr double slowing = 2.5;
constexpr double hitTime = 0.5;
constexpr double runUp = 0.15;  ///< The time from the flick to the hit.
constexpr double exposure = 1.0 / 160;
/// The camera's distance, and the width that it sees there.
constexpr double cameraDistance = 0.45;
constexpr double viewWidth = 0.46;
constexpr Vec2 halfSheet{0.1485, 0.105};

/// From 0 to 1, and unrelated for different numbers.
float hashOf(int a, int b) {
  std::uint32_t mix =
      static_cast<std::uint32_t>(a) * 374761393U + static_cast<std::uint32_t>(b) * 668265263U;
  mix = (mix ^ (mix >> 13U)) * 1274126177U;
  return static_cast<float>((mix ^ (mix >> 16U)) & 0xffffU) / 65535;
}

/// Smooth, with features about one unit across.
double mottleAt(Vec2 place) {
  const int x = static_cast<int>(std::floor(place.x));
  const int y = static_cast<int>(std::floor(place.y));
  const auto row = [&](int at) {
    return hashOf(x, at) + (hashOf(x + 1, at) - hashOf(x, at)) * (place.x - x);
  };
  return row(y) + (row(y + 1) - row(y)) * (place.y - y);
}

/// How much of a pixel lies inside an edge, from its distance outside in units of the edge's
/// softness.
double coverage(double outside) {
  return std::clamp(0.5 - outside, 0.0, 1.0);
}

/// A raised rim, and a face that catches the light on one side.
Rgb coinColour(Rgb metal, Vec2 fromCentre) {
  const double out = length(fromCentre) / coinRadius;
  const double shine = dot(fromCentre, {-0.6, 0.8}) / coinRadius;
  return metal * static_cast<float>(out > 0.86   ? 1 + 0.22 * shine
                                    : out > 0.78 ? 0.78
                                                 : 1 - 0.1 * shine);
}

std::array<TablePath, 2> pathsAfterHit(const Filming& filming) {
  const double reach = 2 * coinRadius;
  const Vec2 striker{-sqrt(greater(square(reach) - square(filming.offset), 0.0)), filming.offset};
  constexpr double instant = 1e-6;
  const Vec2 velocity{filming.speed, 0};
  World table;
  table.balls.push_back({.start = {striker - velocity * instant, velocity}, .radius = coinRadius});
  table.balls.push_back({.radius = coinRadius});
  table.material = Material(Rigid{}, 1, filming.restitution);
  const auto simulation = simulate(table, {});
  const auto after = simulation->motionsAt(2 * instant, [](double) {});
  return {TablePath({0, slowing}, hitTime, after[0]), TablePath({0, slowing}, hitTime, after[1])};
}

}  // namespace

SimulatedFilm::SimulatedFilm(const Filming& filming)
    : filming_(filming), paths_(pathsAfterHit(filming)), desk_(desk(viewAt(0))) {}

/// From the desk to pixels.
Homography SimulatedFilm::viewAt(double time) const {
  const double scale = filming_.width / viewWidth;
  const double tilt = filming_.tilt * oneDegree;
  const Homography leaning{{1, 0, 0, 0, std::cos(tilt), 0, 0, std::sin(tilt) / cameraDistance, 1}};
  const Vec2 wander = Vec2{std::sin(4 * time), std::sin(7 * time) / 2} * filming_.drift;
  return Homography::scaling({scale, -scale}, Vec2{1, 9.0 / 16} * (filming_.width / 2.0))
      .after(leaning)
      .after(Homography::scaling({1, 1}, wander));
}

std::array<Vec2, 4> SimulatedFilm::corners() const {
  const auto [x, y] = halfSheet;
  const Homography view = viewAt(0);
  return {view({-x, y}), view({x, y}), view({x, -y}), view({-x, -y})};
}

std::vector<Vec2> SimulatedFilm::ends() const {
  std::vector<Vec2> places;
  for (const std::size_t coin : {0U, 1U}) {
    for (const double time : {0.0, timeOf(frameCount() - 1)})
      places.push_back(viewAt(0)(coinAt(coin, time)) / filming_.width);
  }
  return places;
}

Image SimulatedFilm::desk(const Homography& view) const {
  Image image(filming_.width, filming_.width * 9 / 16);
  const Homography toDesk = view.inverse();
  forPixels(image, boundsOf(image), [&](int x, int y, Vec2 pixel) {
    const Vec2 at = toDesk(pixel);
    const double grain =
        0.6 * mottleAt({at.x * 9, at.y * 130}) + 0.4 * mottleAt({at.x * 70, at.y * 420});
    const double outside = greater(abs(at.x) - halfSheet.x, abs(at.y) - halfSheet.y);
    const Rgb colour = mixed(mixed({74, 46, 28}, {118, 78, 46}, grain), {228, 226, 220},
                             filming_.sheet ? coverage(outside * filming_.width / viewWidth) : 0);
    setPixel(image, x, y,
             colour * static_cast<float>(1.05 - 3 * squaredLength(at - Vec2{-0.04, 0.03})));
  });
  return image;
}

Vec2 SimulatedFilm::coinAt(std::size_t coin, double time) const {
  const Vec2 atHit = paths_.at(coin).at(greater(time, hitTime)).position;
  const double early = coin == 0 ? std::clamp(hitTime - time, 0.0, runUp) : 0;
  return atHit - Vec2{filming_.speed * early + slowing * square(early) / 2, 0};
}

Image SimulatedFilm::frame(std::size_t number) const {
  const double time = timeOf(number);
  const Homography view = viewAt(time);
  const Homography toDesk = view.inverse();
  const double pixel = viewWidth / filming_.width;
  Image image = filming_.drift > 0 ? desk(view) : desk_;
  constexpr int moments = 7;
  for (const std::size_t coin : {1U, 0U}) {
    std::array<Vec2, moments> centres;
    for (int i = 0; i < moments; ++i)
      centres.at(static_cast<std::size_t>(i)) =
          coinAt(coin, time + exposure * ((i + 0.5) / moments - 0.5));
    const Rgb metal = coin == 0 || filming_.alike ? Rgb{168, 172, 178} : Rgb{206, 160, 62};
    forPixels(image, Rect::around(view(coinAt(coin, time)), 2.2 * coinRadius / pixel),
              [&](int x, int y, Vec2 place) {
                Rgb sum;
                for (const Vec2 centre : centres) {
                  const Vec2 at = toDesk(place) - centre;
                  const double shade =
                      0.25 * coverage((length(at - Vec2{0.001, -0.0012}) - coinRadius) / 0.002);
                  sum = sum + mixed(mixed(pixelAt(image, x, y), {}, shade), coinColour(metal, at),
                                    coverage((length(at) - coinRadius) / pixel));
                }
                setPixel(image, x, y, sum * (1.0F / moments));
              });
  }
  for (std::size_t i = 0; i < image.bytes.size(); ++i)
    image.bytes[i] = static_cast<std::uint8_t>(std::clamp(
        image.bytes[i] +
            static_cast<int>(5 * hashOf(static_cast<int>(i), static_cast<int>(number))) - 2,
        0, 255));
  return image;
}

}  // namespace locus
