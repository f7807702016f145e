#include "core/picture/figures/table_drawing.hpp"

#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/figure_table.hpp"
#include "core/picture/figures/world_figures.hpp"
#include "core/tracks/fit/table_fit.hpp"

namespace locus {
namespace {

// A table looks the same in both themes.
constexpr Color clothColor = Color::hex(0x17694a);
constexpr Color cushionColor = Color::hex(0x0f5239);
constexpr Color railColor = Color::hex(0x5a3720);
constexpr Color ivory = Color::hex(0xf6f1e1);
constexpr Color ebony = Color::hex(0x111111);
constexpr Color restColor = Color::hex(0x8fc9f5);
constexpr Color potColor = Color::hex(0xffd23f);
constexpr Color scratchColor = Color::hex(0xff6a4d);
constexpr std::array comparedColors{Color::hex(0xe79fd0), Color::hex(0xffa94d),
                                    Color::hex(0xb9e769)};

/// As fractions of the bed's length.
constexpr double cushionWidth = 0.02;
constexpr double railWidth = 0.05;

/// Pool balls are numbered, and the other games have larger tables.
bool isPool(const Table& table) {
  return !table.pockets.empty() && table.bed && table.bed->width() < 3;
}

/// The place of a spot that starts on top of the ball, in radii, with z upwards.
std::pair<Vec2, double> spotAt(const TableShot& shot, std::size_t ball, double radius,
                               double time) {
  constexpr double step = 0.02;  // Seconds. The axis turns little in that time.
  Vec2 level{0, 0.8};
  double height = 0.6;
  const double end = lesser(time, longestTableShot);
  for (int i = 0; i * step < end; ++i) {
    const double span = lesser(step, end - i * step);
    const Motion now = shot.at(ball, i * step + span / 2);
    level = turned(level, Angle::fromRadians(now.spin * span).direction());
    const Vec2 ahead = unit(now.rolling);
    const Vec2 upright =
        turned({height, dot(level, ahead)},
               Angle::fromRadians(length(now.rolling) / radius * span).direction());
    level += ahead * (upright.y - dot(level, ahead));
    height = upright.x;
  }
  return {level, height};
}

}  // namespace

Rect outsideOf(const Rect& bed) {
  return bed.grown(railWidth * greater(bed.width(), bed.height()));
}

Color colorOnCloth(const World& world, std::size_t ball) {
  constexpr auto pool = std::to_array<std::uint32_t>(
      {0xf7c81e, 0x2a5fd0, 0xdd3226, 0x7b46b5, 0xf58220, 0x35b55c, 0x8c2b2b, 0x111111});
  const bool isSnooker = world.table && !world.table->pockets.empty() && !isPool(*world.table);
  const std::size_t number = world.table && isPool(*world.table) ? (ball - 1) % pool.size()
                             : ball == 1 && !isSnooker           ? 0
                                                                 : 2;
  return world.balls[ball].color.value_or(ball == 0 ? ivory : Color::hex(pool.at(number)));
}

void drawTable(Canvas& canvas, SceneView& view, const Table& table) {
  const auto fill = [&](Color color, const Rect& rect) {
    canvas.fill(color, view.viewport().areaOf(rect));
  };
  if (const std::optional<Rect> bed = table.bed) {
    const double size = greater(bed->width(), bed->height());
    fill(railColor, outsideOf(*bed));
    fill(table.cushions.empty() ? cushionColor : clothColor, bed->grown(cushionWidth * size));
    fill(clothColor, *bed);
    // The sights divide the long rails in eight, and the short ones in four.
    const Rect sights = bed->grown((cushionWidth + railWidth) / 2 * size);
    Path marks;
    for (int i = 1; i < 8; ++i) {
      const Vec2 at = bed->min + bed->size() * (i / 8.0);
      append(marks, {{at.x, sights.min.y}, {at.x, sights.max.y}});
      if (i % 2 == 0) append(marks, {{sights.min.x, at.y}, {sights.max.x, at.y}});
    }
    canvas.dots(ivory.faded(0.8), Marker::Diamond, 0.003 * size * view.viewport().scale,
                view.viewport().toPixels(marks));
  }
  for (const Cushion& cushion : table.cushions)
    canvas.polygon(cushionColor, view.viewport().toPixels({cushion.begin(), cushion.end()}));
  for (const auto& [centre, radius] : table.pockets) {
    canvas.dots(ebony, Marker::Disc, radius * view.viewport().scale, {view.toPixel(centre)});
    if (!table.bed) view.ghost(canvas.theme().muted, centre, radius);
  }
}

void drawBallOnCloth(Canvas& canvas, SceneView& view, const WorldRun& run, std::size_t ball) {
  constexpr double leastTextPixels = 8;
  const World& world = run.world();
  const Vec2 centre = view.toPixel(run.motions()[ball].position);
  const double radius = greater(world.balls[ball].radius * view.viewport().scale, 2.5);
  const bool isNumbered = ball > 0 && world.table && isPool(*world.table);
  const bool isStriped = isNumbered && ball > 8 && !world.balls[ball].color;
  canvas.dots(isStriped ? ivory : colorOnCloth(world, ball), Marker::Disc, radius, {centre});
  if (isStriped) {
    Path band;
    for (const int degrees : {-40, -20, 0, 20, 40, 140, 160, 180, 200, 220})
      band.push_back(centre + Angle::fromDegrees(degrees).direction() * radius);
    canvas.polygon(colorOnCloth(world, ball), band);
  }
  canvas.ring({ebony.faded(0.6), 1}, centre, radius);
  if (run.tableShot()) {
    // The ball has two opposite spots, so that one is always on top.
    const auto [level, height] =
        spotAt(*run.tableShot(), ball, world.balls[ball].radius, run.time());
    canvas.dots(ball == 0   ? Color::hex(0xc22a1e)
                : isStriped ? ebony
                            : ivory,
                Marker::Disc, radius / 6,
                {centre + Viewport::flip(level) * std::copysign(0.85 * radius, height)});
  }
  if (isNumbered && 0.85 * radius >= leastTextPixels) {
    canvas.dots(ivory, Marker::Disc, 0.6 * radius, {centre});
    canvas.text({ebony, 0.85 * radius / canvas.px(1)}, std::to_string(ball), centre, Align::Centre);
  }
  canvas.addSnapPoint(run.motions()[ball].position);
}

Path pathOf(const TableShot& shot, std::size_t ball, double from, double to) {
  constexpr int chordsPerSlide = 10;
  Path points;
  const std::vector<TablePath>& paths = shot.paths[ball];
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const double begins = greater(paths[i].begins(), from);
    const double ends = i + 1 < paths.size() ? lesser(paths[i + 1].begins(), to) : to;
    if (begins > ends) continue;
    const double slides = std::clamp(paths[i].rollsAt(), begins, ends) - begins;
    for (int chord = slides > 0 ? 0 : chordsPerSlide; chord <= chordsPerSlide; ++chord)
      points.push_back(paths[i].at(begins + slides * chord / chordsPerSlide).position);
    points.push_back(paths[i].at(ends).position);
  }
  return points;
}

void drawAimLines(Canvas& canvas, SceneView& view, const World& world, const TableShot& shot,
                  std::size_t striker) {
  const Hit* hit = shot.firstHitOf(striker);
  if (hit == nullptr) return;
  const Color color = hasBed(world) ? ivory : canvas.theme().ink;
  const double radius = world.balls[striker].radius;
  const Vec2 ghost = shot.at(striker, hit->time).position;
  const Vec2 normal =
      unit(shot.at(hit->first == striker ? hit->second : hit->first, hit->time).position - ghost);
  const Vec2 incoming = unit(hit->before.at(hit->first == striker ? 0 : 1));
  view.ghost(color, ghost, radius);
  const double side = cross(normal, incoming);
  if (abs(side) < headOnOffset) return;
  for (const auto& [name, way] :
       {std::pair{tr("tangent"), perpendicular(normal) * std::copysign(1.0, side)},
        {std::string("30°"),
         turned(incoming, Angle::fromDegrees(std::copysign(30.0, side)).direction())}}) {
    const Vec2 end = world.room()
                             .value_or(Rect::around(ghost, infinity))
                             .grown(-radius)
                             .contains(ghost + way * (12 * radius))
                         ? ghost + way * (12 * radius)
                         : ghost + way * (5 * radius);
    view.line({color.faded(0.55), 1.2, Dash::Dashed}, {ghost, end});
    const TextStyle style{color.faded(0.85), TextStyle::caption};
    const std::optional<Vec2> spot = canvas.clearestSpot(
        style, name, canvas.spotsBeside(style, name, view.toPixel(end), Viewport::flip(way)));
    if (spot && radius * view.viewport().scale > canvas.px(TextStyle::caption) / 3)
      canvas.text(style, name, *spot, Align::Centre);
  }
}

std::vector<LegendEntry> legendOf(const TableLoci& all) {
  std::vector<LegendEntry> entries{{tr("where the striker stops"), restColor, Marker::Disc}};
  if (all.sweep.world.table && !all.sweep.world.table->pockets.empty())
    append(entries, {{tr("target potted"), potColor, Marker::Diamond},
                     {tr("scratch"), scratchColor, Marker::Disc}});
  for (std::size_t i = 1; i < all.loci.size(); ++i)
    entries.push_back(
        {all.loci[i].label, comparedColors.at((i - 1) % comparedColors.size()), Marker::Disc});
  return entries;
}

void drawRestingPlaces(Canvas& canvas, SceneView& view, const TableLoci& all) {
  for (std::size_t i = all.loci.size(); i-- > 0;) {
    Path rests;
    Path pots;
    Path scratches;
    for (const TableOutcome& shot : all.loci[i].shots)
      (shot.pockets[0] ? scratches : shot.pockets[1] ? pots : rests).push_back(shot.ends[0]);
    const Color color = i == 0 ? restColor : comparedColors.at((i - 1) % comparedColors.size());
    // On a small picture the dots shrink with the balls, so as not to hide them.
    const double size =
        lesser(2.4, 0.4 * all.sweep.reach() / 2 * view.viewport().scale / canvas.px(1));
    view.locus({color, Marker::Disc}, size, rests);
    view.locus({i == 0 ? potColor : color, Marker::Diamond}, 1.8 * size, pots);
    if (i > 0 || !all.sweep.world.table) continue;
    for (const Pocket& pocket : all.sweep.world.table->pockets) {
      const auto count = std::ranges::count(scratches, pocket.position);
      if (count == 0) continue;
      canvas.ring({scratchColor, 3}, view.toPixel(pocket.position),
                  pocket.radius * view.viewport().scale);
      canvas.text({scratchColor, TextStyle::small}, std::to_string(count),
                  view.toPixel(pocket.position), Align::Centre);
    }
  }
}

std::string tableSentence(const WorldRun& run, const TableLoci* loci, const Units& units) {
  if (!run.tableShot()) return "";
  const std::vector<std::optional<std::size_t>>& pockets = run.tableShot()->pockets;
  if (loci == nullptr) {
    std::vector<std::size_t> dropped;
    for (std::size_t ball = 0; ball < pockets.size(); ++ball) {
      if (pockets[ball] &&
          (run.time() == 0 || run.tableShot()->paths[ball].back().begins() <= run.time()))
        dropped.push_back(ball);
    }
    return dropped.empty()
               ? ""
               : tr("pocketed: no. {list}", fmt::format("{}", fmt::join(dropped, ", ")));
  }
  const TableSweep& sweep = loci->sweep;
  const Stroke stroke = Stroke::of(run.world().balls[sweep.striker]);
  std::string text =
      tr("cut {angle}", degreesLabel(sweep.cutAt(sweep.offsetOf(stroke.direction)), 1)) + " · " +
      speedLabel(stroke.speed, units);
  if (stroke.roll != 1) text += " · " + tr("roll {roll}", numberLabel(stroke.roll, 3));
  if (stroke.spin != 0)
    text += " · " + tr("spin {spin}", quantityLabel(stroke.spin, units, Dimension::Spin, 3));
  if (pockets[sweep.target]) text += " · " + tr("target potted");
  return pockets[sweep.striker] ? text + " · " + tr("scratch") : text;
}

Picture predictionOnTable(const World& table, const RecordedShot& shot, const Appearance& look) {
  const World world = worldOf(table, shot);
  const TableShot predicted = playOut(world);
  Canvas canvas(look);
  Rect room = openPage(canvas, look, worldCaption(world, look.units));
  writeHeading(canvas, room, recordingLabel(shot.name));
  legend(canvas, room,
         {{tr("measured"), canvas.theme().ink, Marker::Disc},
          {tr("predicted"), canvas.theme().ink, {}, Dash::Solid}});
  SceneView view(canvas, room, outsideOf(world.room().value_or(Rect{})), look.camera);
  drawTable(canvas, view, world.table.value_or(Table{}));
  for (std::size_t ball = 0; ball < shot.marks.size(); ++ball) {
    const Color color = colorOnCloth(world, ball);
    Path marks;
    for (const TrackPoint& mark : shot.marks[ball]) marks.push_back(mark.position);
    view.line({color.faded(0.7), 1.5}, pathOf(predicted, ball, 0, longestTableShot));
    view.locus({color, Marker::Disc}, 2, marks);
    view.ball(color, world.balls[ball].start.position, world.balls[ball].radius, 2.4);
  }
  return canvas.finish();
}

Picture tableFanFigure(const WorldRun& run, const Appearance& look, const EditorOverlay& overlay) {
  constexpr std::size_t mostPaths = 21;
  if (!overlay.loci) return lociFigure(run, look, overlay);
  const TableSweep& sweep = overlay.loci->sweep;
  Canvas canvas(look);
  Rect room = openPage(canvas, look, worldCaption(run.world(), look.units));
  legend(canvas, room, legendOf(*overlay.loci));
  SceneView view(canvas, room, framingOf(run), look.camera);
  drawTable(canvas, view, sweep.world.table.value_or(Table{}));
  const EvenRange values = sweep.values.thinned(mostPaths);
  for (std::size_t i = 0; i < values.count; ++i)
    view.line({restColor.faded(0.55), 1.2},
              pathOf(playOut(sweep.worldAt(values[i])), sweep.striker, 0, longestTableShot));
  drawRestingPlaces(canvas, view, *overlay.loci);
  for (std::size_t i = 0; i < sweep.world.balls.size(); ++i)
    view.ball(colorOnCloth(sweep.world, i), sweep.world.balls[i].start.position,
              sweep.world.balls[i].radius, 2.4);
  return canvas.finish();
}

}  // namespace locus
