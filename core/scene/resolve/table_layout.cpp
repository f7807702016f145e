#include "core/scene/resolve/table_layout.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/angle.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {
namespace {

/// The shape of a pocket. Lengths are in widths of its mouth.
struct PocketShape {
  double jawDegrees = 0;  ///< By which a jaw turns away from its cushion.
  double jawLength = 0;   ///< It ends within the pocket's circle, so no ball can pass behind it.
  double radius = 0;
  double depth = 0;  ///< Of the centre, beyond the edge of the bed or its corner.
};
constexpr PocketShape cornerShape{38, 0.68, 0.525, 0.337};
constexpr PocketShape sideShape{76, 0.44, 0.471, 0.503};

/// Six pockets, anticlockwise from the lower left corner, and the cushion that follows each.
void addPockets(const StandardTable& game, const Rect& bed, Table& table) {
  const std::array<Vec2, 6> places{{bed.min,
                                    {bed.centre().x, bed.min.y},
                                    {bed.max.x, bed.min.y},
                                    bed.max,
                                    {bed.centre().x, bed.max.y},
                                    {bed.min.x, bed.max.y}}};
  const auto isSide = [](std::size_t i) { return i % 3 == 1; };
  const auto mouthOf = [&](std::size_t i) { return isSide(i) ? game.sideMouth : game.cornerMouth; };
  const auto shapeOf = [&](std::size_t i) { return isSide(i) ? sideShape : cornerShape; };
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::size_t next = (i + 1) % places.size();
    const Vec2 along = unit(places.at(next) - places.at(i));
    const Vec2 outwards = -perpendicular(along);
    table.pockets.push_back({places.at(i) + (isSide(i) ? outwards : unit(outwards - along)) *
                                                (shapeOf(i).depth * mouthOf(i)),
                             shapeOf(i).radius * mouthOf(i)});
    const auto endAt = [&](std::size_t pocket, Vec2 towards) {
      const Vec2 nose =
          places.at(pocket) - towards * (mouthOf(pocket) / (isSide(pocket) ? 2 : sqrt(2.0)));
      const Vec2 turn = Angle::fromDegrees(shapeOf(pocket).jawDegrees).direction();
      return std::array{nose, nose + (towards * turn.x + outwards * turn.y) *
                                         (shapeOf(pocket).jawLength * mouthOf(pocket))};
    };
    table.cushions.push_back(
        {endAt(i, -along)[1], endAt(i, -along)[0], endAt(next, along)[0], endAt(next, along)[1]});
  }
}

/// The place of the first of `settings` that has a value other than 0; empty if none has.
std::string placeOfAny(std::initializer_list<const Setting<double>*> settings) {
  for (const Setting<double>* one : settings) {
    if (one->value.value_or(0) != 0) return one->place;
  }
  return "";
}

void checkSurface(const Scene& scene, const Settings& all, const World& world) {
  const auto refuse = [](const std::string& place, const std::string& reason) {
    if (!place.empty()) throw Error(place + ": " + reason);
  };
  if (!all.cloth.value)
    refuse(placeOfAny({&all.rollingResistance, &all.cushionHeight}),
           tr("this has no meaning without cloth; give --cloth, such as 0.2, or leave it out"));
  else
    refuse(placeOfAny({&all.tableFriction, &all.tangentialRestitution}),
           tr("this has no meaning on cloth; leave it out"));
  for (const Setting<double>* slowing : {&all.rollingResistance, &all.tableFriction}) {
    if (**slowing > 0 && **slowing < limits::smallest)
      refuse(slowing->place,
             tr("{value} is too small; use 0, or {least} or more", **slowing, limits::smallest));
  }
  const bool hasOwnWalls = world.walls.any(
      [&](PartnerId id) { return world.walls.restitutionOf(id) || world.walls.frictionOf(id); });
  if ((world.table || hasOwnWalls) && !world.material.isRigid())
    refuse(all.contact.place, tr("cloth, pockets, and walls with values of their own take rigid "
                                 "balls; use --contact rigid"));
  if (world.table && scene.gravity != Vec2{})
    refuse("gravity", tr("a table is level, so there is no gravity along it; leave it out"));
  if (!world.table && readFrictionCurve(all.frictionCurve.text(), ""))
    refuse(all.frictionCurve.place,
           tr("this has no meaning without cloth; give --cloth, such as 0.2, or leave it out"));
}

/// Friction at a raised nose drives a ball on into the cushion, and must not outweigh the rebound.
void checkCushions(const Settings& all, const World& world) {
  const double height = *all.cushionHeight;
  const double level = sqrt(1 - square(height));
  const auto isDead = [&](PartnerId wall) {
    const double restitution =
        world.walls.restitutionOf(wall).value_or(world.material.restitution());
    const double friction =
        world.walls.frictionOf(wall).value_or(world.material.friction().coefficient);
    if (height == 0 || (1 + restitution) * level * (level - friction * height) > 1) return false;
    failAt((all.cushionHeight.given                                      ? all.cushionHeight
            : all.cushionFriction.given && !all.cushionRestitution.given ? all.cushionFriction
                                                                         : all.cushionRestitution)
               .place,
           "a ball cannot leave {wall}, a cushion with restitution {restitution}, friction "
           "{friction} and height {height}; raise its restitution, or lower its friction or height",
           wallInWords(wall), restitution, friction, height);
  };
  static_cast<void>(world.walls.any(isDead));
}

}  // namespace

void layOutTable(const Scene& scene, World& world) {
  const Settings& all = scene.settings;
  world.walls = scene.walls;
  world.walls.restitution = all.cushionRestitution.value;
  world.walls.friction = all.cushionFriction.value;
  if (all.cloth.value || *all.tableFriction > 0 || !scene.pockets.empty()) {
    Table& table = world.table.emplace(
        Table{.cloth = all.cloth.value.value_or(0),
              .slowing = all.cloth.value ? *all.rollingResistance : *all.tableFriction,
              .spinDecay = *all.spinDecay,
              .frictionCurve = readFrictionCurve(all.frictionCurve.text(), ""),
              .cushionHeight = *all.cushionHeight,
              .pockets = scene.pockets});
    const std::optional<StandardTable> game = standardTableOf(all);
    if (game) world.walls.box = scene.walls.box.value_or(Rect{{}, game->bed});
    if (all.cloth.value) table.bed = world.walls.box;
    if (game && table.bed && game->cornerMouth > 0 && scene.pockets.empty()) {
      if (lesser(table.bed->width() / 2, table.bed->height()) < 2 * game->sideMouth)
        fail("box: {}", tr("the bed is too small for its pockets"));
      addPockets(*game, *table.bed, table);
      world.walls.box.reset();
    }
    for (const Cushion& cushion : table.cushions) {
      for (std::size_t i = 1; i < cushion.size(); ++i)
        world.walls.segments.push_back({cushion.at(i - 1), cushion.at(i)});
    }
  }
  checkSurface(scene, all, world);
  checkCushions(all, world);
}

}  // namespace locus
