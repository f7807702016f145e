#include "core/picture/figures/world_figures.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/physics/world/scales.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/figures/table_drawing.hpp"

namespace locus {
namespace {

/// With more balls than this, each is a plain disc with no outline or arrow.
constexpr std::size_t fewBalls = 100;

Color colorOf(const Theme& theme, const World& world, std::size_t index) {
  const Ball& ball = world.balls[index];
  if (hasBed(world)) return colorOnCloth(world, index);
  return ball.color.value_or(ball.fixed ? theme.muted : theme.series(styleOf(ball, index)));
}

/// Batched by colour and by size to a tenth of a pixel, so that a gas is a few shapes.
void drawCrowd(Canvas& canvas, const SceneView& view, const WorldRun& run) {
  const World& world = run.world();
  std::map<std::pair<std::uint32_t, double>, Path> batches;
  for (std::size_t i = 0; i < world.balls.size(); ++i) {
    const Ball& ball = world.balls[i];
    const double radius = greater(std::round(10 * ball.radius * view.viewport().scale) / 10, 0.6);
    batches[{ball.color.value_or(canvas.theme().muted).rgb(), radius}].push_back(
        view.toPixel(run.motions()[i].position));
  }
  for (auto& [style, centres] : batches) {
    canvas.dots(Color::hex(style.first).faded(0.6), Marker::Disc, style.second, std::move(centres));
  }
  // Spokes, where the balls are large enough to show them.
  constexpr double leastRadius = 4;
  if (!world.hasSpin()) return;
  for (std::size_t i = 0; i < world.balls.size(); ++i) {
    const Motion& ball = run.motions()[i];
    const double radius = world.balls[i].radius;
    if (world.balls[i].fixed || radius * view.viewport().scale < leastRadius) continue;
    canvas.line({canvas.theme().background, 1.2},
                {view.toPixel(ball.position),
                 view.toPixel(ball.position +
                              perpendicular(Angle::fromRadians(ball.angle).direction()) * radius)});
  }
}

/// The geometric mean of the masses of the free balls.
double typicalMass(const World& world) {
  double sum = 0;
  double count = 0;
  for (const Ball& ball : world.balls) {
    if (ball.fixed) continue;
    sum += std::log(ball.mass);
    ++count;
  }
  return count > 0 ? std::exp(sum / count) : 1;
}

bool separates(const Segment& wall, Vec2 a, Vec2 b) {
  const auto straddle = [](Vec2 from, Vec2 to, Vec2 one, Vec2 other) {
    return (cross(to - from, one - from) < 0) != (cross(to - from, other - from) < 0);
  };
  return straddle(wall.from, wall.to, a, b) && straddle(a, b, wall.from, wall.to);
}

void drawLabels(Canvas& canvas, const SceneView& view, const WorldRun& run, const Appearance& look,
                const EditorOverlay& overlay) {
  constexpr std::size_t mostLabelledArrows = 4;  // More labels would hide the balls.
  const World& world = run.world();
  const std::vector<Motion>& motions = run.motions();
  const auto tipOf = [&](std::size_t i) { return motions[i].after(overlay.arrowTime).position; };
  // In pixels, to a ball or the tip of its arrow.
  const auto gap = [&](const Rect& box, std::size_t i) {
    const auto to = [&](Vec2 at) { return length(box.clamp(view.toPixel(at)) - view.toPixel(at)); };
    return greater(lesser(to(tipOf(i)),
                          to(motions[i].position) - world.balls[i].radius * view.viewport().scale),
                   0.0);
  };
  const std::size_t rivals = motions.size() <= fewBalls ? motions.size() : 0;

  // A label goes beside `point`, or opposite it, or on the ball. Beyond a wall or nearer to another
  // ball, it would be read as another's.
  const auto label = [&](std::size_t i, double size, const std::string& words, Vec2 point,
                         Vec2 way) {
    const TextStyle style{colorOf(canvas.theme(), world, i), size};
    const Vec2 centre = motions[i].position;
    Path spots = canvas.spotsBeside(style, words, view.toPixel(point), Viewport::flip(way));
    append(spots,
           canvas.spotsBeside(style, words, view.toPixel(centre - way * world.balls[i].radius),
                              Viewport::flip(-way)));
    std::erase_if(spots, [&](Vec2 spot) {
      const Rect box = canvas.labelBox(style, words, spot);
      for (std::size_t other = 0; other < rivals; ++other) {
        if (gap(box, other) < gap(box, i)) return true;
      }
      return std::ranges::any_of(world.walls.segments, [&](const Segment& wall) {
        return separates(wall, centre, view.viewport().toScene(spot));
      });
    });
    if (spots.empty()) spots.push_back(view.toPixel(centre));
    canvas.label(style, words, spots);
  };

  const double resting = overlay.arrowTime > 0 ? restingSpeedOf(run) : infinity;
  for (std::size_t i = 0; i < motions.size(); ++i) {
    const Ball& ball = world.balls[i];
    if (!ball.own->name.empty() && look.shows(Part::Names) && !hasBed(world))
      label(i, TextStyle::normal, tr(ball.own->name), motions[i].position + Vec2{0, ball.radius},
            {0, 1});
    const double speed = length(motions[i].velocity);
    if (speed > resting && !hasBed(world) &&
        (overlay.selected == i || motions.size() <= mostLabelledArrows))
      label(i, TextStyle::small, speedLabel(speed, look.units), tipOf(i),
            unit(motions[i].velocity));
  }
}

void drawBalls(Canvas& canvas, SceneView& view, const WorldRun& run, const Appearance& look,
               const EditorOverlay& overlay) {
  const World& world = run.world();
  const Theme& theme = canvas.theme();
  const bool few = world.balls.size() <= fewBalls;
  std::vector<std::size_t> outlined;
  for (std::size_t i = 0; few && i < world.balls.size(); ++i) outlined.push_back(i);
  if (!few) drawCrowd(canvas, view, run);
  for (const Trail& trail : run.trails()) {
    if (look.shows(Part::Dots) && !overlay.loci)
      view.locus(
          {colorOf(theme, world, trail.ball),
           styleOf(world.balls[trail.ball], trail.ball) % 2 == 0 ? Marker::Disc : Marker::Diamond},
          2, trail.dots);
    if (!few) outlined.push_back(trail.ball);
  }
  if (overlay.selected && !few) outlined.push_back(*overlay.selected);

  const bool spins = world.hasSpin();
  const double typical = few ? typicalMass(world) : 0;
  for (const std::size_t i : outlined) {
    const Motion& motion = run.motions()[i];
    if (hasBed(world)) {
      drawBallOnCloth(canvas, view, run, i);
    } else {
      view.ball(colorOf(theme, world, i), motion.position, world.balls[i].radius,
                few && !world.balls[i].fixed ? world.balls[i].mass / typical : 1);
    }
    if (spins && !world.balls[i].fixed && !hasBed(world))
      view.spoke(colorOf(theme, world, i), motion.position, world.balls[i].radius, motion.angle);
    view.arrow({theme.ink, 2}, motion.position, motion.after(overlay.arrowTime).position);
  }
  if (overlay.selected) {
    const Ball& ball = world.balls[*overlay.selected];
    canvas.ring({theme.ink, 1.5, Dash::Dashed},
                view.toPixel(run.motions()[*overlay.selected].position),
                ball.radius * view.viewport().scale + canvas.px(6));
  }
}

void drawWalls(Canvas& canvas, SceneView& view, const World& world) {
  const Pen pen{canvas.theme().muted, 2};
  if (world.table) drawTable(canvas, view, *world.table);
  if (world.walls.box && !hasBed(world)) view.line(pen, outline(*world.walls.box));
  const std::size_t ofCushions = world.table ? 3 * world.table->cushions.size() : 0;
  for (const Segment& wall :
       std::span(world.walls.segments).first(world.walls.segments.size() - ofCushions))
    view.line(pen, {wall.from, wall.to});
}

/// The paths so far, or at the start those that are to come.
void drawPathsOnTable(Canvas& canvas, SceneView& view, const WorldRun& run, const Appearance& look,
                      const TableLoci* loci) {
  if (!run.tableShot() || !look.shows(Part::Answer)) return;
  if (loci != nullptr) drawRestingPlaces(canvas, view, *loci);
  const TableShot& shot = *run.tableShot();
  const bool predicts = run.time() == 0;
  for (const Trail& trail : run.trails()) {
    const Color color = colorOf(canvas.theme(), run.world(), trail.ball);
    const Path path = pathOf(shot, trail.ball, 0, predicts ? run.duration() : run.time());
    if (path.front() == path.back()) continue;
    view.line({color.faded(predicts || loci != nullptr ? 0.85 : 0.4), 1.5}, path);
    view.ghost(color, predicts ? path.back() : path.front(), run.world().balls[trail.ball].radius);
  }
  if ((predicts || loci != nullptr) && look.shows(Part::Theory))
    drawAimLines(canvas, view, run.world(), shot, loci != nullptr ? loci->sweep.striker : 0);
}

struct Series {
  LegendEntry entry;
  std::function<double(const Invariants&)> value;
};

void plotAgainstTime(Canvas& canvas, Rect room, const WorldRun& run, const Appearance& look,
                     const std::vector<Series>& all, const std::string& title) {
  std::vector<LegendEntry> entries;
  std::vector<Path> curves;
  Rect extent;
  for (const Series& series : all) {
    entries.push_back(series.entry);
    Path& curve = curves.emplace_back();
    for (const EnergySample& sample : run.energies()) {
      curve.push_back({sample.time, series.value(sample.invariants)});
      extent.include(curve.back());
    }
  }
  legend(canvas, room, entries);
  Plot plot(canvas, room, {look.units.titled(tr("time"), Dimension::Time), 0, run.duration()},
            {title, 1.08 * extent.min.y, 1.08 * extent.max.y});
  for (std::size_t i = 0; i < all.size(); ++i) {
    plot.line({entries[i].color, 2.2, entries[i].line.value_or(Dash::Solid)}, curves[i]);
    plot.dots(entries[i].color, Marker::Disc, 3.5, {curves[i].back()});
  }
}

std::optional<Vec2> centreOfMass(const WorldRun& run) {
  Vec2 moment;
  double mass = 0;
  for (std::size_t i = 0; i < run.motions().size(); ++i) {
    const Ball& ball = run.world().balls[i];
    if (ball.fixed) continue;
    moment += run.motions()[i].position * ball.mass;
    mass += ball.mass;
  }
  return mass > 0 ? std::optional(moment / mass) : std::nullopt;
}

}  // namespace

Rect framingOf(const WorldRun& run) {
  const World& world = run.world();
  if (const std::optional<Rect> room = world.room())
    return hasBed(world) ? outsideOf(*room) : room->grown(0.01 * length(room->size()));

  const auto travel = [&](std::size_t i) {
    return length(run.motions()[i].position - world.balls[i].start.position);
  };
  std::vector<double> travels(world.balls.size());
  for (std::size_t i = 0; i < travels.size(); ++i) travels[i] = travel(i);
  const auto farthest = travels.begin() + std::ssize(travels) / 10;
  std::ranges::nth_element(travels, farthest, std::greater<>());

  Rect bounds = Rect::empty();
  for (std::size_t i = 0; i < world.balls.size(); ++i) {
    const Ball& ball = world.balls[i];
    bounds.include(Rect::around(ball.start.position, ball.radius));
    if (travel(i) <= *farthest)
      bounds.include(Rect::around(run.motions()[i].position, ball.radius));
  }
  for (const Segment& wall : world.walls.segments) {
    bounds.include(wall.from);
    bounds.include(wall.to);
  }
  for (const Pocket& pocket : world.table ? world.table->pockets : std::vector<Pocket>{})
    bounds.include(Rect::around(pocket.position, pocket.radius));
  for (const Trail& trail : run.trails()) {
    if (travel(trail.ball) > *farthest) continue;
    bounds.includeAll(trail.dots);
  }
  return bounds.grown(0.04 * length(bounds.size()));
}

double restingSpeedOf(const WorldRun& run) {
  const double crossing = length(framingOf(run).size()) / run.duration();
  return 1e-6 * greater(scalesOf(run.world(), 0).fastest, crossing);
}

double arrowTimeFor(const WorldRun& run) {
  double fastest = 0;
  for (const Motion& motion : run.motions()) fastest = greater(fastest, length(motion.velocity));
  const double size = length(framingOf(run).size());
  return fastest > restingSpeedOf(run) ? size / (8 * fastest) : run.duration() / 20;
}

Picture drawWorld(const WorldRun& run, const Appearance& look, const EditorOverlay& overlay) {
  if (!look.shows(Part::Answer) && (run.time() > 0 || overlay.arrowTime == 0)) {
    // Only the start is shown, with arrows.
    const WorldRun start(run.world(), {run.duration(), run.dotInterval()}, {});
    return drawWorld(start, look, {.arrowTime = arrowTimeFor(start)});
  }
  return look.figure->ofRun(run, look, overlay);
}

Picture lociFigure(const WorldRun& run, const Appearance& look, const EditorOverlay& asked) {
  EditorOverlay overlay = asked;
  if (!look.shows(Part::Arrows)) overlay.arrowTime = 0;
  const World& world = run.world();
  Canvas canvas(look);
  Rect room = openPage(canvas, look, worldCaption(world, look.units));
  if (run.isUnstable())
    topLine(canvas, room, {canvas.theme().striker},
            tr("Unstable, not physics: the run has blown up, or balls pass through each other"));
  const auto free = std::ranges::count(world.balls, false, &Ball::fixed);
  const std::string onTable =
      look.shows(Part::Answer) ? tableSentence(run, overlay.loci.get(), look.units) : "";
  const bool sampled = std::ssize(run.trails()) < free;
  writeHeading(canvas, room,
               tr("Time {time}", quantityLabel(run.time(), look.units, Dimension::Time)) +
                   (sampled ? " · " + trPlural("{count} locus shown", "{count} loci shown",
                                               run.trails().size())
                            : ""));
  if (run.tableShot()) {
    // It always takes the same room, so that the table never moves under a finger.
    const std::size_t count = room.width() < canvas.px(620) ? 2 : 1;
    std::vector<std::string> lines =
        canvas.wrapped(onTable, TextStyle::normal, room.width(), count);
    lines.resize(count);
    for (const std::string& line : lines) {
      const double height = canvas.lineHeight(TextStyle::normal);
      canvas.fittedText({canvas.theme().ink}, line, {room.min.x, room.min.y + height / 2},
                        room.width());
      room.min.y += height;
    }
  }
  if (overlay.loci) legend(canvas, room, legendOf(*overlay.loci));

  // The scale bar gets a line of its own under walls and rails, which it would otherwise cross.
  const Vec2 forScale{
      0, world.room() && look.shows(Part::Scale) ? 1.2 * canvas.lineHeight(TextStyle::small) : 0};
  SceneView view(canvas, {room.min, room.max - forScale}, overlay.framing.value_or(framingOf(run)),
                 look.camera);
  if (look.grid && !hasBed(world)) view.grid();
  drawWalls(canvas, view, world);
  if (look.grid && hasBed(world)) view.grid();
  drawPathsOnTable(canvas, view, run, look, overlay.loci.get());
  if (overlay.selectedWall) {
    const Segment& wall = world.walls.segments[*overlay.selectedWall];
    for (const Vec2 end : {wall.from, wall.to})
      canvas.ring({canvas.theme().ink, 2}, view.toPixel(end), canvas.px(9));
  }
  drawBalls(canvas, view, run, look, overlay);
  drawLabels(canvas, view, run, look, overlay);
  if (const auto centre = look.showCentre ? centreOfMass(run) : std::nullopt)
    view.centreOfMass(*centre);
  canvas.clip(room);
  const bool hasDots = look.shows(Part::Dots) && !overlay.loci;
  if (look.shows(Part::Scale))
    view.scaleBar(look.units, hasDots ? std::optional(run.dotInterval()) : std::nullopt, forScale);
  return canvas.finish();
}

Picture energyFigure(const WorldRun& run, const Appearance& look,
                     const EditorOverlay& /*overlay*/) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openPage(canvas, look, worldCaption(run.world(), look.units));
  writeHeading(canvas, room,
               tr("Energy {energy}", quantityLabel(run.energies().back().invariants.energy(),
                                                   look.units, Dimension::Energy, 6)) +
                   (run.isUnstable() ? ", " + tr("unstable") : ""));

  std::vector<Series> all{{{tr("kinetic"), theme.tool, {}, Dash::Solid}, &Invariants::kinetic}};
  if (run.world().hasSpin())
    all.push_back({{tr("rotation"), theme.target, {}, Dash::Solid}, &Invariants::rotational});
  if (run.world().gravity != Vec2{}) {
    all.push_back(
        {{tr("gravitational"), theme.accent, {}, Dash::Solid}, &Invariants::gravitational});
  }
  if (!run.world().material.isRigid()) {
    all.push_back({{tr("stored"), theme.series(4), {}, Dash::Solid}, &Invariants::stored});
  }
  all.push_back({{tr("total"), theme.ink, {}, Dash::Dashed}, &Invariants::energy});

  if (!run.world().keepsEnergy()) {
    const double start = run.energies().front().invariants.energy();
    all.push_back({{tr("lost as heat"), theme.striker, {}, Dash::Solid},
                   [start](const Invariants& now) { return start - now.energy(); }});
  }
  plotAgainstTime(canvas, room, run, look, all, look.units.titled(tr("energy"), Dimension::Energy));
  return canvas.finish();
}

Picture momentumFigure(const WorldRun& run, const Appearance& look,
                       const EditorOverlay& /*overlay*/) {
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  plotAgainstTime(
      canvas, openPage(canvas, look, worldCaption(run.world(), look.units)), run, look,
      {{{"x", theme.tool, {}, Dash::Solid}, [](const Invariants& now) { return now.momentum.x; }},
       {{"y", theme.accent, {}, Dash::Solid},
        [](const Invariants& now) { return now.momentum.y; }}},
      look.units.titled(tr("total momentum"), Dimension::Momentum));
  return canvas.finish();
}

}  // namespace locus
