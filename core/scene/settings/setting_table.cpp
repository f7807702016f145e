// One row for each setting. Their order is that of the help, of saved scenes and of commands.

#include "core/base/language.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {
namespace {

using S = Settings;
using enum Topic;

constexpr Range sentence{0, limits::sentenceLetters};

template <auto read>
void checkedBy(std::string_view text, const std::string& place) {
  static_cast<void>(read(text, place));
}

bool never(const S& /*all*/) {
  return false;
}

bool isGivenOrSwept(const S& all, const Field& field) {
  return isGiven(all, field) || variedSpec(*all.vary, all.vary.place).field == field;
}

bool hasSoftContact(const S& all) {
  return exponentOf(*all.contact) > 0;
}
bool hasRigidContact(const S& all) {
  return std::holds_alternative<Rigid>(*all.contact);
}
bool actsAtDistance(const S& all) {
  return powerOf(*all.contact).has_value();
}
bool takesSteps(const S& all) {
  return hasSoftContact(all) || actsAtDistance(all);
}
/// Near the speed of light only smooth, elastic balls are modelled.
bool isRigidAndSlow(const S& all) {
  return hasRigidContact(all) && !isGivenOrSwept(all, &S::lightSpeed);
}
bool rebounds(const S& all) {
  return hasSoftContact(all) || isRigidAndSlow(all);
}
bool hasMovingTarget(const S& all) {
  return isGivenOrSwept(all, &S::targetSpeed);
}
bool isOnCloth(const S& all) {
  return isRigidAndSlow(all) && (all.cloth.value || isGivenOrSwept(all, &S::cloth));
}
bool isRigidOffCloth(const S& all) {
  return isRigidAndSlow(all) && !isOnCloth(all);
}

/// The label and the help are arguments, so that xgettext finds them.
constexpr SettingSpec row(std::string_view name, Field field, Topic topic, std::string_view label,
                          std::string_view help, SettingSpec spec = {}) {
  spec.name = name;
  spec.field = field;
  spec.topic = topic;
  spec.label = label;
  spec.help = help;
  return spec;
}

// clang-format off
constexpr auto allSpecs = std::to_array<SettingSpec>({
  // What is swept.
  row("offset", &S::offset, Offsets, "Offset", "one shot, with the striker starting at this y",
      {.range = anySign, .recordedIf = varies,
       .derive = [](S& all, const Sweep& sweep) { all.offset.set(sweep.variation->offset); }}),
  row("cut", &S::cut, Offsets, "Cut angle",
      "one shot, by its cut angle in degrees, in place of --offset",
      {.range = {-90, 90}, .recordedIf = never}),
  row("vary", &S::vary, Offsets, "Vary",
      "the number that the sweep runs along, such as mass; any other is swept at a fixed --offset",
      {.defaultText = "offset", .panel = Panel::Offsets, .check = checkedBy<variedSpec>,
       .recordedIf = varies,
       .derive = [](S& all, const Sweep& sweep) { all.vary.set(sweep.variation->key); }}),
  row("from", &S::from, Offsets, "From",
      "first offset, or first value of --vary (default: -5/6 of the reach, which is the sum of "
      "the radii)",
      {.range = anySign, .panel = Panel::Offsets,
       .derive = [](S& all, const Sweep& sweep) { all.from.set(sweep.values().from); }}),
  row("to", &S::to, Offsets, "To", "last offset or value (default: 5/6 of the reach)",
      {.range = anySign, .panel = Panel::Offsets,
       .derive = [](S& all, const Sweep& sweep) { all.to.set(sweep.values().to); }}),
  row("step", &S::step, Offsets, "Step", "gap between offsets or values, in place of --count",
      {.range = positive, .panel = Panel::Offsets, .recordedIf = never}),
  row("count", &S::count, Offsets, "Shots", "number of shots",
      {.range = {1, limits::shots}, .defaultText = "201", .panel = Panel::Offsets,
       .derive = [](S& all, const Sweep& sweep) { all.count.set(sweep.values().count); }}),

  // The two balls.
  row("speed", &S::speed, Shot, "Speed", "the striker's speed",
      {.range = positive, .defaultText = "5", .panel = Panel::Balls, .slider = Factor{10},
       .dimension = Dimension::Speed, .ballKey = "velocity"}),
  row("mass", &S::mass, Shot, "Mass", "the striker's mass",
      {.range = positive, .defaultText = "1", .panel = Panel::Balls, .slider = Factor{10},
       .dimension = Dimension::Mass, .ballKey = "mass"}),
  row("target-mass", &S::targetMass, Shot, "Target mass", "the target's mass",
      {.range = positive, .defaultText = "1", .panel = Panel::Balls, .slider = Factor{10},
       .dimension = Dimension::Mass, .ballKey = "mass"}),
  row("radius", &S::radius, Shot, "Radius", "the striker's radius; measure assumes none",
      {.range = positive, .defaultText = "30", .panel = Panel::Balls, .slider = Factor{4},
       .dimension = Dimension::Length, .ballKey = "radius"}),
  row("target-radius", &S::targetRadius, Shot, "Target radius",
      "the target's radius; measure assumes none",
      {.range = positive, .defaultText = "30", .panel = Panel::Balls, .slider = Factor{4},
       .dimension = Dimension::Length, .ballKey = "radius"}),
  row("target-speed", &S::targetSpeed, Shot, "Target speed", "the target's speed before the hit",
      {.range = {0, limits::largest}, .defaultText = "0", .panel = Panel::Target,
       .dimension = Dimension::Speed, .ballKey = "velocity", .recordedIf = hasMovingTarget}),
  row("target-heading", &S::targetHeading, Shot, "Heading",
      "the direction in which the target moves, in degrees anticlockwise from +x",
      {.range = {-360, 360}, .defaultText = "0", .panel = Panel::Target, .slider = Range{-180, 180},
       .ballKey = "velocity", .appliesIf = hasMovingTarget, .recordedIf = hasMovingTarget}),
  row("distance", &S::distance, Shot, "Distance",
      "between the centres at time 0, along the striker's path as the target sees it (default: "
      "10/3 of the reach)",
      {.range = positive, .panel = Panel::Offsets, .slider = Factor{3},
       .dimension = Dimension::Length,
       .derive = [](S& all, const Sweep& sweep) { all.distance.set(sweep.setup.distance); },
       .derivedFor = DerivedFor::EachShot}),

  // The contact.
  row("contact", &S::contact, Physics, "Contact law", "contact law",
      {.defaultText = "spring", .panel = Panel::Contact}),
  row("stiffness", &S::stiffness, Physics, "Stiffness",
      "stiffness of a soft contact, or auto for a head-on overlap of 1% of the reach",
      {.range = positive, .defaultText = "1", .panel = Panel::Time, .slider = Factor{1000},
       .appliesIf = hasSoftContact,
       .derive = [](S& all, const Sweep& sweep) { all.stiffness.set(sweep.setup.material.stiffness()); },
       .derivedFor = DerivedFor::EachShot}),
  row("strength", &S::strength, Shot, "Strength",
      "C in a potential energy of C/r for inverse-square, where a negative one attracts, or C/r^3"
      " for dipole (default: so that a head-on shot stops at the reach)",
      {.range = anySign, .panel = Panel::Contact, .slider = Factor{30}, .appliesIf = actsAtDistance,
       .recordedIf = actsAtDistance,
       .derive = [](S& all, const Sweep& sweep) { all.strength.set(sweep.setup.material.strength()); },
       .derivedFor = DerivedFor::EachShot}),
  row("light-speed", &S::lightSpeed, Shot, "Speed of light",
      "the speed of light, which makes a shot of smooth, elastic, rigid balls relativistic "
      "(default: no limit)",
      {.range = positive, .panel = Panel::Contact, .dimension = Dimension::Speed,
       .appliesIf = hasRigidContact}),
  row("restitution", &S::restitution, Physics, "Restitution",
      "parting speed over closing speed in a head-on hit",
      {.range = {0, 1}, .defaultText = "1", .panel = Panel::Contact, .slider = Range{0, 1},
       .appliesIf = rebounds,
       .derive = [](S& all, const Sweep& sweep) { all.restitution.set(sweep.setup.material.restitution()); }}),
  row("friction", &S::friction, Physics, "Friction",
      "Coulomb's coefficient, between balls and at walls",
      {.range = frictionRange, .defaultText = "0", .panel = Panel::Contact, .slider = Range{0, 1},
       .appliesIf = rebounds}),
  row("tangential-restitution", &S::tangentialRestitution, Physics, "Tangential restitution",
      "for rigid balls with friction: 0 ends the slip of their surfaces, and 1 reverses it",
      {.range = zeroToOne, .defaultText = "0", .panel = Panel::Spin, .slider = Range{0, 1},
       .appliesIf = isRigidOffCloth}),
  row("inertia", &S::inertia, Physics, "Inertia",
      "moment of inertia over mass x radius^2 (default: 0.5, a disc; on cloth 0.4, a sphere)",
      {.range = inertiaRange, .panel = Panel::Spin, .slider = Range{0.1, 1},
       .derive = [](S& all, const Sweep& sweep) { all.inertia.set(sweep.setup.inertia); }}),

  // Spin and cloth.
  row("spin", &S::spin, Shot, "Spin", "the striker's spin, in radians per unit time anticlockwise",
      {.range = anySign, .defaultText = "0", .panel = Panel::Spin, .dimension = Dimension::Spin,
       .ballKey = "spin"}),
  row("target-spin", &S::targetSpin, Shot, "Target spin", "the target's spin",
      {.range = anySign, .defaultText = "0", .panel = Panel::Spin, .dimension = Dimension::Spin,
       .ballKey = "spin"}),
  row("cloth", &S::cloth, Physics, "Cloth",
      "sliding friction on a table, for rigid balls in metres and seconds (default: no table)",
      {.range = {limits::smallest, limits::friction}, .panel = Panel::Spin, .slider = Range{0, 0.5},
       .appliesIf = isRigidAndSlow}),
  row("roll", &S::roll, Shot, "Roll",
      "on cloth, the striker's forward spin at the hit: 1 rolls, 0 slides, -1 is backspin "
      "(default: 1)",
      {.range = {-limits::roll, limits::roll}, .panel = Panel::Spin, .slider = Range{-1, 1},
       .ballKey = "roll", .appliesIf = isOnCloth, .recordedIf = isOnCloth,
       .derive = [](S& all, const Sweep& sweep) { all.roll.set(sweep.setup.cloth.value_or(Cloth{}).roll); }}),
  row("table-friction", &S::tableFriction, Physics, "Table friction",
      "rigid discs slide to rest, slowing by this fraction of gravity; in metres and seconds, "
      "with --speed at the hit",
      {.range = frictionRange, .defaultText = "0", .panel = Panel::Spin, .slider = Range{0, 0.5},
       .appliesIf = isRigidOffCloth,
       .recordedIf = [](const S& all) { return isGivenOrSwept(all, &S::tableFriction); }}),
  row("rolling-resistance", &S::rollingResistance, Physics, "Rolling resistance",
      "on cloth, the fraction of gravity by which a rolling ball slows",
      {.range = zeroToOne, .defaultText = "0", .panel = Panel::Spin, .slider = Range{0, 0.1},
       .appliesIf = isOnCloth, .recordedIf = isOnCloth}),
  row("spin-decay", &S::spinDecay, Physics, "Spin decay",
      "on cloth, how fast side spin dies, in radians a second, each second",
      {.range = {0, limits::largest}, .defaultText = "10.9", .panel = Panel::Spin,
       .slider = Range{0, 20}, .appliesIf = isOnCloth, .recordedIf = isOnCloth}),

  // A whole table.
  row("table", &S::table, Table, "Table",
      "for many balls: a table with its cloth, cushions and pockets; other settings override its "
      "values", {.defaultText = "none", .panel = Panel::Scene}),
  row("striker", &S::striker, Table, "Striker",
      "the name or number of the ball that a sweep on a table aims", {.panel = Panel::Offsets}),
  row("target", &S::target, Table, "Target", "the name or number of the ball that it is aimed at",
      {.panel = Panel::Offsets}),
  row("friction-curve", &S::frictionCurve, Table, "Friction curve",
      "A,B,C: on a table, friction between balls of A + B exp(-C x slip), in place of --friction",
      {.panel = Panel::Spin, .check = checkedBy<readFrictionCurve>, .appliesIf = hasRigidContact}),
  row("cushion-restitution", &S::cushionRestitution, Table, "Cushion restitution",
      "of the box and the walls, for rigid balls (default: the ball's)",
      {.range = zeroToOne, .panel = Panel::Walls, .slider = zeroToOne,
       .appliesIf = hasRigidContact}),
  row("cushion-friction", &S::cushionFriction, Table, "Cushion friction",
      "of the box and the walls, for rigid balls (default: the ball's)",
      {.range = frictionRange, .panel = Panel::Walls, .slider = zeroToOne,
       .appliesIf = hasRigidContact}),
  row("cushion-height", &S::cushionHeight, Table, "Cushion height",
      "on cloth, the height of a cushion's nose above a ball's centre, in radii",
      {.range = {0, 0.9}, .defaultText = "0", .panel = Panel::Walls, .slider = Range{0, 0.5},
       .appliesIf = isOnCloth}),

  // Time and integration.
  row("integrator", &S::integrator, Physics, "Integrator",
      "time stepping (default: precise for shots, verlet for many balls)",
      {.panel = Panel::Time, .appliesIf = takesSteps,
       .derive = [](S& all, const Sweep& sweep) { all.integrator.set(sweep.setup.integrator); },
       .derivedFor = DerivedFor::EachShot}),
  row("dt", &S::dt, Physics, "Time step", "time step (default: chosen from the contact time)",
      {.range = positive, .panel = Panel::Time, .slider = Factor{30}, .dimension = Dimension::Time,
       .appliesIf = takesSteps, .recordedIf = takesSteps,
       .derive = [](S& all, const Sweep& sweep) { all.dt.set(sweep.setup.step()); },
       .derivedFor = DerivedFor::EachShot}),
  row("allow-unstable", &S::allowUnstable, Physics, "Allow unstable runs",
      "run a step that is too long or a spring that is too soft, to show what goes wrong",
      {.defaultText = "false", .panel = Panel::Time, .appliesIf = takesSteps,
       .recordedIf = [](const S& all) { return *all.allowUnstable; }}),
  row("duration", &S::duration, Physics, "Duration",
      "time that is drawn or run (default: the time to cover five distances; 10 for many balls)",
      {.range = positive, .panel = Panel::Time, .slider = Factor{10},
       .derive = [](S& all, const Sweep& sweep) { all.duration.set(sweep.dots.duration); }}),
  row("dot-interval", &S::dotInterval, Physics, "Dot interval",
      "time between dots (default: a fiftieth of the duration)",
      {.range = positive, .panel = Panel::Time, .slider = Factor{10},
       .derive = [](S& all, const Sweep& sweep) { all.dotInterval.set(sweep.dots.interval); }}),

  // Measuring, verifying and running.
  row("masses", &S::masses, Measuring, "Masses",
      "A,B: the masses in the order of the file, whichever ball strikes; or by name, as in "
      "red=28.7,blue=28.2", {.range = sentence}),
  row("mass-uncertainty", &S::massUncertainty, Measuring, "Mass error",
      "one standard error of each mass",
      {.range = {0, limits::largest}, .defaultText = "0", .panel = Panel::Balls}),
  row("hit", &S::hit, Measuring, "Hit",
      "which hit to measure, counted from 1 in order of time and run by run, or all (default: the"
      " first)", {.panel = Panel::Scene}),
  row("motion", &S::motion, Measuring, "Motion",
      "how the balls move: on air, as coins, or on cloth (default: whichever the marks support)",
      {.panel = Panel::Scene}),
  row("pucks", &S::pucks, Measuring, "Balls",
      "A,B: the two tracks or centre markers to measure, by the names that 'locus track' lists",
      {.panel = Panel::None}),
  row("between", &S::between, Measuring, "Between",
      "T1,T2: use only this part of the recording, in seconds", {.panel = Panel::Reading}),
  row("columns", &S::columns, Measuring, "Columns",
      "the headings or numbers of t, x1, y1, x2 and y2, in that order; or a label for each of the"
      " file's columns, as in t,x1,x2,-,y1,y2",
      {.range = {0, 10 * limits::trackColumns}, .panel = Panel::Reading}),
  row("time-unit", &S::timeUnit, Measuring, "Time unit",
      "for a time column that gives no unit (default: seconds, where that is plausible)",
      {.panel = Panel::Reading}),
  row("decimal", &S::decimal, Measuring, "Decimal mark",
      "the decimal mark, if the file leaves it in doubt", {.panel = Panel::Reading}),
  row("corners", &S::corners, Measuring, "Corners",
      "X1,Y1,...,X4,Y4: the corners of a rectangle on the table, clockwise from the top left; in "
      "a video, pixels from its top left (default: those of a sheet of paper in view; none leaves"
      " any tilt uncorrected)", {.panel = Panel::Camera}),
  row("rectangle", &S::rectangle, Measuring, "Rectangle",
      "a4, letter or W,H in metres: its size, with W or a sheet's long side from corner 1 to 2; "
      "this removes the perspective", {.panel = Panel::Camera}),
  row("follow", &S::follow, Measuring, "Point at the balls",
      "T,X,Y: in a video, point at a ball at this time and pixel; give it once for each ball, or "
      "none for only marks by hand (default: found unaided)", {.range = sentence, .repeats = true}),
  row("move-mark", &S::moveMark, Measuring, "Moved marks",
      "BALL,T,X,Y: in a video, put this ball's mark at this time on this pixel; the next free "
      "number starts a ball; may be repeated", {.range = {0, 20 * sentence.most}, .repeats = true}),
  row("author", &S::author, Measuring, "Your name",
      "whose work it is, for the lab file and the report",
      {.panel = Panel::Report, .effect = Effect::Labels}),
  row("paper", &S::paper, Measuring, "Paper", "the size of the pages",
      {.defaultText = "a4", .panel = Panel::Present, .effect = Effect::View}),
  row("tolerance", &S::tolerance, Verdict, "Tolerance", "largest error that passes, in degrees",
      {.range = {limits::smallest, 90}, .defaultText = "1e-6"}),
  row("threads", &S::threads, Machine, "Threads",
      "threads to use; never changes a result (default: OMP_NUM_THREADS, or all cores)",
      {.range = {1, limits::threads}}),

  // The picture.
  row("figure", &S::figure, Picture, "Figure", "what to draw",
      {.defaultText = "shot", .panel = Panel::Scene, .effect = Effect::View}),
  row("size", &S::size, Picture, "Saved size", "width and height in pixels",
      {.defaultText = "1280x720", .panel = Panel::Picture, .effect = Effect::View}),
  row("theme", &S::theme, Picture, "Theme", "colours",
      {.defaultText = "dark", .panel = Panel::Picture, .effect = Effect::View}),
  row("language", &S::language, Picture, "Language",
      "of figures, reports and controls: en, es, fr, de, pt or zh (default: in the page the "
      "browser's, and elsewhere en)", {.check = checkLanguage, .effect = Effect::View}),
  row("screen", &S::screen, Picture, "Screen",
      "where the window or the page opens (default: on the scene; a page with no scene and no "
      "settings opens on aim)", {.effect = Effect::View}),
  row("title", &S::title, Picture, "Title", "plain text above the figure",
      {.panel = Panel::Picture, .effect = Effect::Labels}),
  row("note", &S::note, Picture, "Note",
      "a sentence on what to look for, shown under the title unless the answer is hidden",
      {.range = sentence, .panel = Panel::Picture, .effect = Effect::Labels}),
  row("question", &S::question, Picture, "Question",
      "a question for students, shown above the figure",
      {.range = sentence, .panel = Panel::Present, .effect = Effect::Labels}),
  row("controls", &S::controls, Picture, "Controls",
      "A,B,...: the only controls that the page or the window offers, such as mass,offset,answer",
      {.range = sentence, .check = checkedBy<readControlList>, .effect = Effect::View}),
  row("units", &S::units, Picture, "Units",
      "LENGTH,MASS,TIME: labels such as m,kg,s, which change no number",
      {.panel = Panel::Picture, .check = checkedBy<readUnits>, .effect = Effect::Labels}),
  row("names", &S::names, Picture, "Names", "A,B: what figures call the striker and the target",
      {.panel = Panel::Picture, .check = checkedBy<readNames>, .effect = Effect::Labels}),
  row("grid", &S::grid, Picture, "Grid", "draw a grid behind the loci",
      {.defaultText = "false", .panel = Panel::Picture, .effect = Effect::View}),
  row("hide", &S::hide, Picture, "Hide",
      "A,B,...: parts to leave out, from answer (all that follows the hit), angles, arrows, "
      "caption, dots, line-of-centres, names, scale and theory",
      {.panel = Panel::Picture, .check = checkedBy<readParts>, .effect = Effect::View}),
  row("guess-striker", &S::guessStriker, Picture, "Striker guess",
      "a guess at the striker's direction after the hit, in degrees",
      {.range = {-180, 180}, .panel = Panel::Predict, .slider = Range{-180, 180},
       .effect = Effect::Labels}),
  row("guess-target", &S::guessTarget, Picture, "Target guess", "a guess at the target's direction",
      {.range = {-180, 180}, .panel = Panel::Predict, .slider = Range{-180, 180},
       .effect = Effect::Labels}),
  row("compare", &S::compare, Picture, "Compare",
      "KEY=VALUE: also draw, more faintly, the case with this setting changed; commas join "
      "changes, and a semicolon or a repeated flag starts another case",
      {.range = {0, 4 * limits::sentenceLetters}, .panel = Panel::Predict,
       .check = checkedBy<readChanges>, .repeats = true}),
  row("text-size", &S::textSize, Picture, "Text size",
      "magnification of text and lines, for a lecture hall",
      {.range = {1, 2}, .defaultText = "1", .panel = Panel::Present, .slider = Range{1, 2},
       .effect = Effect::View}),
  row("frame", &S::frame, Picture, "Frame", "frame of reference of the loci",
      {.defaultText = "lab", .panel = Panel::Picture, .effect = Effect::View}),
  row("show-centre", &S::showCentre, Picture, "Mark the centre of mass", "mark the centre of mass",
      {.defaultText = "false", .panel = Panel::Picture, .effect = Effect::View}),
  row("zoom", &S::zoom, Picture, "Zoom", "magnification of the loci",
      {.range = {0.01, 1000}, .defaultText = "1", .panel = Panel::Picture, .slider = Factor{10},
       .effect = Effect::View}),
  row("pan-x", &S::panX, Picture, "Pan x", "move the view's centre along x",
      {.range = anySign, .defaultText = "0", .panel = Panel::Picture, .effect = Effect::View}),
  row("pan-y", &S::panY, Picture, "Pan y", "move the view's centre along y",
      {.range = anySign, .defaultText = "0", .panel = Panel::Picture, .effect = Effect::View}),
  row("time", &S::time, Picture, "Time", "show the balls as they are at this time",
      {.range = {0, limits::largest}, .effect = Effect::View}),

  // Animation.
  row("fps", &S::fps, Animation, "Frame rate",
      "frames, or shots of the sweep, a second; for a track file, its own rate",
      {.range = {0.01, 1e9}, .defaultText = "25", .panel = Panel::Time, .slider = Range{1, 100},
       .effect = Effect::View}),
  row("pace", &S::pace, Animation, "Pace",
      "time that passes each second when a many-ball scene is played",
      {.range = positive, .defaultText = "1", .panel = Panel::Time, .slider = Factor{20},
       .effect = Effect::View}),
  row("frames", &S::frames, Animation, "Frames", "frames in an animation in time",
      {.range = {2, limits::frames}, .defaultText = "201", .panel = Panel::Time,
       .effect = Effect::View}),
});
// clang-format on

}  // namespace

std::span<const SettingSpec> settingTable() {
  return allSpecs;
}

}  // namespace locus
