#include "core/base/language.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/scene/settings/settings.hpp"
#include "core/shot/encounters/impulse.hpp"

namespace locus {

namespace {

/// One quantity at one moment: the striker's, the target's and, if it has a meaning, their sum.
using Bars = std::vector<double>;

struct Quantity {
  std::string name;
  Dimension dimension{};
  std::function<Bars(const Setup&, const Snapshot&)> barsOf;
};

Bars withSum(double striker, double target) {
  return {striker, target, striker + target};
}

std::vector<Quantity> quantities() {
  const auto momentum = [](double Vec2::* along) {
    return [along](const Setup& setup, const Snapshot& balls) {
      return withSum(setup.momentumOf(setup.striker, balls.striker.velocity).*along,
                     setup.momentumOf(setup.target, balls.target.velocity).*along);
    };
  };
  const auto energy = [](const Setup& setup, const Snapshot& balls) {
    const auto of = [&](const Snapshot& one) {
      return kineticEnergy(setup, one) + rotationalEnergy(setup, one);
    };
    return withSum(of({.striker = balls.striker}), of({.target = balls.target}));
  };
  return {{tr("speed"), Dimension::Speed,
           [](const Setup&, const Snapshot& balls) {
             return Bars{length(balls.striker.velocity), length(balls.target.velocity)};
           }},
          {tr("kinetic energy"), Dimension::Energy, energy},
          {tr("momentum along x"), Dimension::Momentum, momentum(&Vec2::x)},
          {tr("momentum along y"), Dimension::Momentum, momentum(&Vec2::y)}};
}

/// Just before the hit and just after it.
std::array<Snapshot, 2> aroundHit(const Setup& setup, const Shot& shot, Frame frame) {
  const Snapshot before = beforeTouch(setup, shot.offset, 0);
  const std::optional<Touch> touch = firstTouch(setup, shot.offset);
  Snapshot after = setup.cloth && touch ? afterRigidHit(setup, shot.offset, *touch) : before;
  after.striker = {{}, shot.strikerVelocity, shot.spinAfter.x};
  after.target = {{}, shot.targetVelocity, shot.spinAfter.y};
  return {seenFrom(frame, setup, before), seenFrom(frame, setup, after)};
}

/// Bars that lie on their side, in two groups: before and after. Their numbers stand in a column.
void drawPanel(Canvas& canvas, Rect room, const std::string& title,
               const std::array<Bars, 2>& groups, Range extent, bool answered) {
  const Theme& theme = canvas.theme();
  topLine(canvas, room, {theme.ink}, title);
  const double row = lesser(room.height() / 6.6, canvas.px(40));
  const double size = lesser(TextStyle::normal, row / canvas.px(1.15));
  const double left = room.min.x + greater(canvas.widthOf(tr("before") + " ", size),
                                           canvas.widthOf(tr("after") + " ", size));
  const double right =
      room.max.x -
      canvas.widthOf(extent.most > 1e5 || extent.most < 1e-2 ? " −8.88e−28" : " −0.0888", size);
  const auto at = [&](double value) {
    return left + (right - left) * (value - extent.least) / (extent.most - extent.least);
  };
  const std::array colors{theme.striker, theme.target, theme.muted};
  for (std::size_t when = 0; when < groups.size(); ++when) {
    const Bars& bars = groups.at(when);
    const double top = room.min.y + 3.5 * row * static_cast<double>(when);
    const double height = row * static_cast<double>(bars.size());
    canvas.text({theme.muted, size}, when == 0 ? tr("before") : tr("after"),
                {room.min.x, top + height / 2});
    canvas.line({theme.muted, 1.2}, {{at(0), top}, {at(0), top + height}});
    for (std::size_t i = 0; i < bars.size(); ++i) {
      const double middle = top + row * (static_cast<double>(i) + 0.5);
      const bool known = when == 0 || answered;
      // What is zero but for rounding reads as zero.
      const double value = abs(bars[i]) < 1e-9 * (extent.most - extent.least) ? 0 : bars[i];
      if (known)
        canvas.fill(colors.at(i), {{lesser(at(0), at(value)), middle - 0.36 * row},
                                   {greater(at(0), at(value)), middle + 0.36 * row}});
      canvas.text({i < 2 ? colors.at(i) : theme.ink, size}, known ? numberLabel(value, 3) : "?",
                  {room.max.x, middle}, Align::Right);
    }
  }
}

}  // namespace

/// Each ball's speed, momentum and energy, before and after.
Picture barsFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look) {
  const Setup& setup = results.setup();
  const bool answered = look.shows(Part::Answer);
  auto [before, after] = aroundHit(setup, results.shot(cursor.offset), look.frame);
  if (!answered) after = before;  // Even the scale of the bars would give something away.
  Canvas canvas(look);
  const Theme& theme = canvas.theme();
  Rect room = openSweepPage(canvas, look, setup);
  writeHeading(canvas, room,
               tr(look.frame == Frame::Lab
                      ? translatable("Before and after at {shot}")
                      : translatable("Before and after at {shot} in the centre-of-mass frame"),
                  shotLabel(cursor.offset, look)));
  legend(canvas, room,
         ballEntries(theme, tr(look.names.striker), tr(look.names.target),
                     {{tr("both together"), theme.muted, Marker::Disc}}));

  const std::vector<Quantity> all = quantities();
  const Vec2 gap{canvas.px(28), canvas.px(8)};
  const std::size_t columns = room.height() > 1.3 * room.width() ? 1 : 2;
  const Vec2 pitch{(room.width() + gap.x) / static_cast<double>(columns),
                   (room.height() + gap.y) * static_cast<double>(columns) / 4};
  // Both components of momentum have one scale, which holds still through the sweep if it can.
  const double momentum = greater(length(setup.momentumOf(setup.striker, before.striker.velocity)),
                                  length(setup.momentumOf(setup.target, before.target.velocity)));
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::array groups{all[i].barsOf(setup, before), all[i].barsOf(setup, after)};
    Range extent =
        all[i].dimension == Dimension::Momentum ? Range{-0.6 * momentum, momentum} : Range{};
    for (const Bars& bars : groups)
      extent = {lesser(extent.least, std::ranges::min(bars)),
                greater(extent.most, std::ranges::max(bars))};
    const ShownUnit unit = look.units.shown(all[i].dimension, extent.most);
    for (Bars& bars : groups) {
      for (double& bar : bars) bar /= unit.size;
    }
    extent = {extent.least / unit.size, extent.most / unit.size};
    const std::size_t line = i / columns;
    const Vec2 corner = room.min + Vec2{pitch.x * static_cast<double>(i % columns),
                                        pitch.y * static_cast<double>(line)};
    drawPanel(canvas, {corner, corner + pitch - gap}, unit.titled(all[i].name), groups, extent,
              answered);
  }
  return canvas.finish();
}

}  // namespace locus
