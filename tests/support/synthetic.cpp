#include "tests/support/synthetic.hpp"

#include "core/math/random.hpp"

namespace locus::test {

std::array<Vec2, 2> Synthetic::outgoing() const {
  const Vec2 normal = Angle::fromDegrees(-cut).direction();
  const Vec2 incoming{speed, 0};
  const double impulse =
      (1 + restitution) * dot(incoming - targetVelocity, normal) / (1 + 1 / massRatio);
  const Vec2 onTarget = (normal + perpendicular(normal) * std::copysign(friction, cut)) * impulse;
  return {incoming - onTarget, targetVelocity + onTarget / massRatio};
}

Recording Synthetic::tracks() const {
  Random random(seed);
  const auto scatter = [&] {  // Box and Muller's method.
    const double size = noise * sqrt(-2 * std::log(1 - random.between(0, 1)));
    return Angle::fromDegrees(random.between(0, 360)).direction() * size;
  };
  const std::array places{Angle::fromDegrees(-cut).direction() * -0.05, Vec2{}};
  const std::array incoming{Vec2{speed, 0}, targetVelocity};
  Recording file{.tracks = {{}, {}}};
  const double phase = random.between(0, 1);
  for (int frame = 0; frame < 2 * fps; ++frame) {
    const double since = (frame + phase) / fps - 1;
    for (std::size_t puck = 0; puck < 2; ++puck) {
      // Before the launch the striker rests; after the wall each puck goes back the way it came.
      const double early = puck == 0 ? greater(since, -flight) : since;
      const double wall = flight * (puck == 0 ? 1.2 : 1);
      const double late = since > wall ? wall - 0.6 * (since - wall) : since;
      const Vec2 moved =
          since < 0 ? incoming.at(puck) * (early + (puck == 0 ? push : 0) * square(early) / 2)
                    : outgoing().at(puck) * (late - drag * square(late) / 2);
      file.tracks[puck].marks.push_back({since + 1, places.at(puck) + moved + scatter()});
    }
  }
  return file;
}

std::string Synthetic::rows() const {
  const Recording file = tracks();
  std::string text;
  for (std::size_t i = 0; i < file.tracks[0].marks.size(); ++i) {
    const auto& [time, a] = file.tracks[0].marks[i];
    const Vec2 b = file.tracks[1].marks[i].position;
    text += fmt::format("{:.6E},{:.6E},{:.6E},{:.6E},{:.6E}\n", time, a.x, a.y, b.x, b.y);
  }
  return text;
}

Measurement measure(const Recording& recording, const std::string& name, const Pucks& pucks) {
  const std::variant<Measurement, Finding> result =
      measureHits({{name}, recording, findHits(recording)}, pucks, {1}).front();
  if (const auto* failure = std::get_if<Finding>(&result)) throw Error(failure->detail);
  return std::get<Measurement>(result);
}

}  // namespace locus::test
