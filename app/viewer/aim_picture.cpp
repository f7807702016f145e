// What the screen Aim shows and says.

#include <numbers>

#include "app/viewer/aim_lab.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/draw/plot.hpp"
#include "core/picture/figures/proof.hpp"

namespace locus {
namespace {

/// Samples between the dots of a path.
constexpr std::size_t dotSpacing = 6;
/// Shots that must agree before the student is told that they do.
constexpr std::ptrdiff_t shotsForRule = 3;

bool readsAsRightAngle(const AimedShot& shot) {
  return shot.result.separation() &&
         degreesLabel(*shot.result.separation(), 1) == degreesLabel(rightAngle, 1);
}

bool hasSameBalls(const AimedShot& one, const Setup& balls) {
  return one.setup.striker.mass == balls.striker.mass &&
         one.setup.material.restitution() == balls.material.restitution();
}

Path dotsOf(const AimedShot& shot, std::size_t ball, std::size_t from, std::size_t to, Vec2 along) {
  Path dots;
  for (std::size_t i = from; i <= to; i += dotSpacing)
    dots.push_back(turned(shot.paths.at(ball).at(i).position, along));
  return dots;
}

std::string causeOfAngle(const Setup& balls) {
  const double heavier = balls.striker.mass - balls.target.mass;
  if (balls.material.isElastic())
    return heavier == 0  ? tr("Equal masses and a full bounce make a right angle.")
           : heavier > 0 ? tr("The red ball is heavier, so the angle is under 90°.")
                         : tr("The red ball is lighter, so the angle is over 90°.");
  return heavier == 0 ? tr("The hit loses energy, so the angle is under 90°.")
         : heavier > 0
             ? tr("The heavier red ball and the lost energy both narrow the angle.")
             : tr("The lighter red ball widens the angle, and the lost energy narrows it.");
}

/// The first that the shots so far have not met.
std::string nextChallenge(const std::vector<AimedShot>& shots) {
  const auto anyWithin = [&](double least, double most) {
    return std::ranges::any_of(shots, [&](const AimedShot& shot) {
      const std::optional<Angle> angle = shot.result.separation();
      return angle && angle->degrees() >= least && angle->degrees() <= most;
    });
  };
  if (!anyWithin(0, 89.95) && !anyWithin(90.05, 180))
    return std::ranges::count_if(shots, readsAsRightAngle) < shotsForRule
               ? tr("Try another aim. Does the angle change?")
               : tr("90° every time! Change the mass or the bounciness to make it 60°.");
  if (!anyWithin(58, 62)) return tr("Can you make it 60°?");
  return anyWithin(90.05, 180) ? tr("Now try real coins: film two, and go to Measure.")
                               : tr("Now make it more than 90°.");
}

}  // namespace

std::string AimLab::prompt() const {
  if (stage_ == Stage::Guessing)
    return tr("Where will the red ball go? Drag the arrow, and let go.");
  if (stage_ == Stage::Explaining) {
    if (time_ < explanationTimes[0])
      return tr("Momentum is kept, so the two arrows after the hit add up to the one before.");
    if (!readsAsRightAngle(*shot_))
      return tr("The small squares do not add up to the large one, so the corner is off the "
                "circle.") +
             " " + causeOfAngle(balls_);
    return time_ < explanationTimes[1] ? tr("With equal masses, each square is an energy. None is "
                                            "lost, so the small ones add up to the large one.")
                                       : tr("By Pythagoras that is a right angle. With any aim, "
                                            "the corner stays on Thales' circle.");
  }
  if (earlier_.empty() || stage_ != Stage::Done) return tr("Drag to aim, and let go to shoot.");
  const Shot& result = shot_->result;
  if (result.outcome == Outcome::Miss) return tr("Missed. Aim closer to the green ball.");
  if (!result.separation()) return tr("Head-on, so there is no angle. Aim a little to one side.");
  if (shot_->guess && result.strikerAngle())
    return causeOfAngle(balls_) + " " +
           tr("Your guess was off by {angle}.",
              degreesLabel(apart(*shot_->guess, shot_->direction + *result.strikerAngle()), 0));
  return causeOfAngle(balls_) + " " + nextChallenge(earlier_);
}

void AimLab::drawExplanation(Canvas& canvas, const Rect& room) const {
  const auto progress = [&](double from, double to) {
    return std::clamp((time_ - from) / (to - from), 0.0, 1.0);
  };
  // The aim swings to a fuller hit and to a thinner one, and comes back to the student's own.
  const double swing =
      std::sin(2 * std::numbers::pi * progress(explanationTimes[1], explanationTimes[2]));
  const double own = shot_->result.offset;
  const double far = std::copysign(swing > 0 ? 0.95 : 0.2, own) * balls_.reach();
  const Shot shot = ShotSimulator(shot_->setup).simulate(std::lerp(own, far, abs(swing)));
  const std::array momenta{shot.strikerVelocity * balls_.striker.mass,
                           shot.targetVelocity * balls_.target.mass};
  const auto area = [&](Vec2 side) {
    return fixed(100 * squaredLength(side) / squaredLength(momenta[0] + momenta[1]), 0);
  };
  drawProof(canvas, room, momenta,
            {progress(1, explanationTimes[0] - 1),
             progress(explanationTimes[0], explanationTimes[0] + 1.5)},
            {"100", area(momenta[0]), area(momenta[1])});
  canvas.setViewport(Viewport::fitting(AimedShot::table, room));  // So that a touch can end it.
}

std::string AimLab::description() const {
  const std::optional<Angle> angle =
      stage_ == Stage::Done ? shot_->result.separation() : std::nullopt;
  return (angle ? tr("The balls part at {angle}.", degreesLabel(*angle, 1)) + " " : "") + prompt();
}

void AimLab::drawTable(Canvas& canvas, const Rect& room) const {
  const Theme& theme = canvas.theme();
  const AimedShot& shot = *shot_;

  const auto place = [&](Vec2 point) { return turned(point, along_); };
  Rect table = Rect::around(place(AimedShot::table.min), 0);
  table.include(place(AimedShot::table.max));
  // The view is no larger than the table, so that its scale bar lies on it.
  const Vec2 half =
      table.size() * (lesser(room.width() / table.width(), room.height() / table.height()) / 2);
  SceneView view(canvas, {room.centre() - half, room.centre() + half}, table.grown(0.01), {});
  canvas.fill(theme.grid.faded(0.55),
              {view.toPixel({table.min.x, table.max.y}), view.toPixel({table.max.x, table.min.y})});
  view.line({theme.muted.faded(0.5), 2}, outline(table));
  const std::array styles{BallStyle::striker(theme), BallStyle::target(theme)};
  const std::size_t now =
      std::min(static_cast<std::size_t>(time_ / AimedShot::interval), shot.paths[0].size() - 1);
  const double radius = balls_.striker.radius;
  for (const std::size_t ball : {0U, 1U}) {
    for (const AimedShot& old : earlier_)
      view.locus({styles.at(ball).color.faded(0.22), styles.at(ball).marker}, 3,
                 dotsOf(old, ball, old.hit, old.paths[0].size() - 1, along_));
    view.locus(styles.at(ball), 4.5, dotsOf(shot, ball, 0, now, along_));
  }
  const Vec2 contact = place(shot.paths[0][shot.hit - 1].position);
  if (now == 0) {
    view.line({theme.ink.faded(0.6), 2, Dash::Dashed}, {place(AimedShot::start), contact});
    view.ghost(theme.striker, contact, radius);
  } else if (stage_ == Stage::Done) {
    view.ghost(theme.striker, place(AimedShot::start), radius);
  }
  for (const std::size_t ball : {0U, 1U}) {
    const Motion& motion = shot.paths.at(ball)[now];
    const Vec2 centre = place(motion.position);
    view.ball(styles.at(ball).color, centre, radius, ball == 0 ? 2 * sqrt(balls_.striker.mass) : 2);
    constexpr double arrowSeconds = 0.3;  // An arrow shows how far its ball goes in this time.
    if (stage_ != Stage::Done)
      view.arrow({theme.ink, 4}, centre, centre + place(motion.velocity) * arrowSeconds);
  }
  // At the top, since on an upright screen the red ball starts at the bottom.
  view.scaleBar({"m"}, std::nullopt, {canvas.px(18), canvas.px(44) - 2 * half.y});
  if (shot.guess)
    view.labelledArrow({theme.tool, 4}, contact, contact + place(shot.guess->direction()) * 0.3,
                       tr("your guess"));
  const std::optional<Angle> separation = shot.result.separation();
  if (stage_ != Stage::Done || !separation) return;
  const Motion& striker = shot.paths[0][now];
  const Motion& target = shot.paths[1][now];
  const Vec2 vertex = view.toPixel(
      place(crossing(striker, target, shot.paths[0][shot.hit - 1].position, 2 * radius)));
  const Angle first = heading(place(striker.velocity));
  const Angle second = heading(place(target.velocity));
  const auto way = [](Angle direction) { return Viewport::flip(direction.direction()); };
  const double size = 1.5 * radius * view.viewport().scale;
  canvas.line({theme.accent, 2.5},
              {vertex + way(first) * (2.2 * size), vertex, vertex + way(second) * (2.2 * size)});
  canvas.line({theme.accent, 4}, readsAsRightAngle(shot)
                                     ? rightAngleMark(vertex, way(first), way(second), 0.6 * size)
                                     : arc(vertex, size, first, first + turn(first, second)));
  // Beside the striker's starting place, which the balls have left.
  const double side = shot.direction.degrees() < 0 ? 1 : -1;
  canvas.fittedText({theme.accent, TextStyle::huge * 0.8}, degreesLabel(*separation, 1),
                    view.toPixel(place(AimedShot::start + Vec2{0.02, 0.3 * side})),
                    0.36 * view.viewport().scale, Align::Centre);
}

void AimLab::drawGraph(Canvas& canvas, const Rect& room) const {
  const Theme& theme = canvas.theme();
  Plot plot(canvas, room, {tr("Aim (°)"), -25, 25},
            {tr("Angle between the paths"), 0, 180, Scale::Degrees});
  for (const AimedShot& shot : earlier_) {
    if (const std::optional<Angle> angle = shot.result.separation())
      plot.dots(hasSameBalls(shot, balls_) ? theme.accent : theme.muted,
                hasSameBalls(shot, balls_) ? Marker::Disc : Marker::Diamond, 6,
                {{shot.direction.degrees(), angle->degrees()}});
  }
}

Picture AimLab::picture(const Appearance& look) const {
  Canvas canvas(look);
  Rect room = openPage(canvas, look, "");
  // The words always get the same room, so the table never moves under a finger.
  Rect words = room;
  const bool isUpright = room.height() > 0.9 * room.width();
  if (look.drawsPrompt) room.min.y += 2.1 * canvas.lineHeight(TextStyle::large);
  along_ = isUpright ? Vec2{0, 1} : Vec2{1, 0};
  if (look.drawsPrompt)
    topLine(canvas, words, {canvas.theme().ink, isUpright ? TextStyle::normal : TextStyle::large},
            prompt());
  if (stage_ == Stage::Explaining) {
    drawExplanation(canvas, room);
    return canvas.finish();
  }
  Rect graph = room;
  if (isUpright) {
    graph.min.y = room.max.y -=
        greater(0.27 * room.height(), 6 * canvas.lineHeight(TextStyle::small));
  } else {
    graph.min.x = room.max.x -= 0.3 * room.width();
    const Vec2 margin{canvas.px(8), greater(graph.height() - 1.2 * graph.width(), 0.0) / 2};
    graph = {graph.min + margin, graph.max - margin};
  }
  // On the smallest screens the table needs all the room.
  const bool hasGraph = !isUpright || room.height() > 0.7 * room.width();
  if (hasGraph) drawGraph(canvas, graph);
  drawTable(canvas, hasGraph ? room : Rect{room.min, graph.max});
  return canvas.finish();
}

}  // namespace locus
