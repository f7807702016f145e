#include "core/picture/worksheet/problems.hpp"

#include "core/base/text.hpp"
#include "core/math/random.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/shot_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

// In centimetres on the paper.
constexpr double startingDistance = 6.2;
constexpr double largestReach = 2;
constexpr double leastIncomingGap = 0.7;
/// Closer dots are hard to count, and a shorter row cannot be measured to 2%.
constexpr double leastGap = 0.15;
constexpr double leastSpan = 2;
/// Room for a letter beside the last dot.
constexpr double edge = 0.55;

constexpr std::size_t mostDotsInRow = 16;
/// A hit that loses less would be too close to call with a ruler.
constexpr double leastLoss = 0.15;
/// In degrees. Nearer to 90, an angle would be too close to call with a protractor.
constexpr double leastFromRightAngle = 5;
constexpr int mostTries = 3000;

double pick(Random& random, std::initializer_list<double> values) {
  return std::data(
      values)[static_cast<std::size_t>(random.between(0, static_cast<double>(values.size())))];
}

void checkSuitable(const Settings& settings, const Setup& setup) {
  if (setup.cloth)
    failAt(settings.cloth.place,
           "a worksheet needs straight paths, and a cloth bends them; leave it out");
  if (setup.material.isSticky())
    failAt(settings.contact.place,
           "a worksheet needs balls that part, and sticky ones do not; leave it out");
  if (setup.material.actsAtDistance())
    failAt(settings.contact.place,
           "a worksheet needs straight paths, and a force at a distance bends them; leave it out");
  if (setup.isRelativistic())
    failAt(settings.lightSpeed.place, "a worksheet needs Newton's laws; leave it out");
  if (setup.targetMoves())
    failAt(settings.targetSpeed.place, "a worksheet needs a target at rest; leave it out");
  if (setup.unstable)
    failAt(settings.allowUnstable.place, "a worksheet needs real physics; leave it out");
}

/// What one problem is to be.
struct Plan {
  ProblemKind kind{};
  bool yes = false;  ///< Whether the angle is to be a right angle, or the hit elastic.
};

std::vector<Plan> plansFor(const ProblemKinds& kinds, std::size_t count, Random& random) {
  const std::vector<ProblemKind> order(kinds.begin(), kinds.end());
  std::vector<Plan> plans;
  for (std::size_t i = 0; i < count; ++i) {
    const ProblemKind kind = order[i % order.size()];
    const bool isSecond = i / order.size() % 2 == 1;
    plans.push_back({kind, isSecond ? !plans[i - order.size()].yes : random.between(0, 1) < 0.5});
  }
  return plans;
}

Settings variedFor(Plan plan, Settings settings, Random& random) {
  unset(settings, {&Settings::integrator, &Settings::dt});
  settings.speed.set(rounded(*settings.speed * random.between(0.6, 1), 3));
  const bool alike = abs(*settings.mass / *settings.targetMass - 1) < 0.3;
  const double factor = plan.kind == ProblemKind::UnknownMass
                            ? pick(random, {0.5, 0.6, 0.75, 1.25, 1.5, 1.75, 2, 2.5, 3})
                        : alike ? pick(random, {1, 1, 1, 0.5, 1.5, 2})
                                : 1;
  const bool isRight = plan.kind == ProblemKind::Angle && plan.yes;
  settings.targetMass.set(isRight ? *settings.mass : rounded(*settings.targetMass * factor, 6));
  if (plan.kind != ProblemKind::WasItElastic && !isRight) return settings;
  // Spin would take energy that the dots do not show, and spoil a right angle.
  unset(settings, {&Settings::friction, &Settings::tangentialRestitution, &Settings::spin,
                   &Settings::targetSpin});

  settings.restitution.set(plan.yes ? 1 : pick(random, {0.3, 0.4, 0.5, 0.6}));
  return settings;
}

/// The dots of one ball from dot number `first` on, for as long as they stay on the paper and
/// before `until`.
DotRow rowOf(const Problem& problem, Motion Snapshot::* ball, double first, double until) {
  const Trajectory trajectory(problem.setup, problem.shot.offset);
  DotRow row;
  while (row.dots.size() < mostDotsInRow) {
    const double time = (first + static_cast<double>(row.dots.size())) * problem.dotInterval;
    const Vec2 dot = (trajectory.at(time).*ball).position / problem.unitsPerCentimetre;
    if (time > until || !problemArea.grown(-edge).contains(dot)) break;
    row.dots.push_back(dot);
  }
  return row;
}

bool canBeMeasured(const DotRow& row) {
  return row.dots.size() >= 3 &&
         length(row.span()) >= greater(leastSpan, leastGap * row.intervals());
}

bool isTooCloseToCall(Plan plan, const Shot& shot) {
  if (plan.yes || plan.kind == ProblemKind::UnknownMass) return false;
  return plan.kind == ProblemKind::Angle
             ? apart(*shot.separation(), rightAngle).degrees() < leastFromRightAngle
             : -shot.energyChange < leastLoss;
}

std::optional<Problem> tryProblem(Plan plan, const Settings& settings, Random& random) {
  Warnings ignored;
  Problem problem{plan.kind,
                  makeSetup(variedFor(plan, settings, random), Purpose::Picture, ignored)};
  Setup& setup = problem.setup;
  problem.unitsPerCentimetre = roundUp(setup.reach() / largestReach);
  problem.dotInterval = roundUp(leastIncomingGap * problem.unitsPerCentimetre / setup.speed);
  setup.distance = startingDistance * problem.unitsPerCentimetre;
  const double side = pick(random, {-1, 1});
  const double offset = rounded(side * random.between(0.25, 0.75) * setup.reach(), 3);
  problem.shot = ShotSimulator(setup).simulate(offset);
  if (!problem.shot.separation() || isTooCloseToCall(plan, problem.shot)) return std::nullopt;

  const double meets = meetingTime(setup, offset);
  const double firstAfter =
      std::ceil((meets + problem.shot.contactTime.value_or(0)) / problem.dotInterval);
  problem.incoming = rowOf(problem, &Snapshot::striker, 0, meets);
  problem.striker = rowOf(problem, &Snapshot::striker, firstAfter, infinity);
  problem.target = rowOf(problem, &Snapshot::target, firstAfter, infinity);
  if (!canBeMeasured(problem.incoming) || !canBeMeasured(problem.striker) ||
      !canBeMeasured(problem.target))
    return std::nullopt;
  // The lettered dots on each side of the hit must be told apart.
  if (length(problem.striker.dots.front() - problem.incoming.dots.back()) < edge ||
      length(problem.target.dots.front()) < leastGap)
    return std::nullopt;
  return problem;
}

}  // namespace

ProblemKinds readKinds(std::string_view text, const std::string& place) {
  ProblemKinds kinds;
  for (const std::string_view item : itemsOf(text))
    kinds.insert(choiceNamed<ProblemKind>(item, place));
  if (kinds.empty()) failAt(place, "a worksheet needs at least one kind of problem");
  return kinds;
}

std::string writeKinds(const ProblemKinds& kinds) {
  std::string text;
  for (const ProblemKind kind : kinds) addItem(text, ",", std::string(nameOf(kind)));
  return text;
}

std::vector<Problem> makeProblems(const Settings& settings, const ProblemKinds& kinds,
                                  std::size_t count, std::uint64_t seed) {
  if (kinds.empty()) fail("a worksheet needs at least one kind of problem");
  Warnings ignored;
  checkSuitable(settings, makeSetup(settings, Purpose::Picture, ignored));
  Random random(seed);
  const std::vector<Plan> plans = plansFor(kinds, count, random);
  std::vector<Problem> problems;
  for (int tries = 0; problems.size() < count; ++tries) {
    if (tries == mostTries)
      fail(
          "with masses {} and {}, one ball leaves too slowly or loses too little for a ruler to "
          "show; use masses within a factor of about ten",
          *settings.mass, *settings.targetMass);
    const std::optional<Problem> problem = tryProblem(plans[problems.size()], settings, random);
    const auto isSame = [&](const Problem& other) {
      return other.shot.offset == problem->shot.offset && other.setup.speed == problem->setup.speed;
    };
    if (!problem || std::ranges::any_of(problems, isSame)) continue;
    problems.push_back(*problem);
    tries = 0;
  }
  return problems;
}

}  // namespace locus
