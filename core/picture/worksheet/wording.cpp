#include "core/picture/worksheet/wording.hpp"

#include <fmt/format.h>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/shot/explanation.hpp"

namespace locus {

namespace {

/// A ruler leaves the energy uncertain by a few percent.
constexpr double rulerShare = 0.05;
constexpr double massShare = 0.1;
constexpr double protractorDegrees = 2;

/// What a student reads off one row, rounded as the key prints it.
struct RowReading {
  double centimetres = 0;
  double speed = 0;
  Angle direction;
};

RowReading readingOf(const Problem& problem, const DotRow& row) {
  const double centimetres = std::round(100 * length(row.span())) / 100;
  return {centimetres,
          centimetres * problem.unitsPerCentimetre / (row.intervals() * problem.dotInterval),
          Angle::fromDegrees(std::round(10 * abs(heading(row.span()).degrees())) / 10)};
}

std::string speedStep(const Problem& problem, const DotRow& row, std::string_view letters,
                      std::string_view symbol, const Units& units) {
  const RowReading reading = readingOf(problem, row);
  const std::string centimetres = localNumber(fixed(reading.centimetres, 2));
  return tr("{row} is {length} cm on the paper, over {count} intervals: {formula}.", letters,
            centimetres, numberLabel(row.intervals()),
            fmt::format("{} = {} × {} / ({} × {}) = {}", symbol, centimetres,
                        numberLabel(problem.unitsPerCentimetre), row.intervals(),
                        numberLabel(problem.dotInterval),
                        quantityLabel(reading.speed, units, Dimension::Speed, 3)));
}

std::string directionsStep(const Problem& problem) {
  const bool up = problem.striker.span().y > 0;
  return tr(
      up ? translatable(
               "CD points {first} above the direction of AB, and EF points {second} below it.")
         : translatable(
               "CD points {first} below the direction of AB, and EF points {second} above it."),
      degreesLabel(readingOf(problem, problem.striker).direction, 1),
      degreesLabel(readingOf(problem, problem.target).direction, 1));
}

std::vector<std::string> angleWorking(const Problem& problem) {
  const Angle striker = readingOf(problem, problem.striker).direction;
  const Angle target = readingOf(problem, problem.target).direction;
  const std::string why =
      whyNotRightAngle(problem.setup, problem.shot)
          .value_or(tr("The masses are equal and no energy is lost, so it is a right angle"));
  return {
      tr("Draw lines through C and D and through E and F, and extend them back until they cross."),
      directionsStep(problem), why + ".",
      tr("Answer: {answer}. Accept {least} to {most}. The simulation gives {exact}.",
         degreesLabel(striker, 1) + " + " + degreesLabel(target, 1) + " = " +
             degreesLabel(striker + target, 1),
         fixed((striker + target).degrees() - protractorDegrees, 0) + "°",
         fixed((striker + target).degrees() + protractorDegrees, 0) + "°",
         separationLabel(Frame::Lab, problem.setup, problem.shot))};
}

std::vector<std::string> massWorking(const Problem& problem, const Units& units) {
  const RowReading striker = readingOf(problem, problem.striker);
  const RowReading target = readingOf(problem, problem.target);
  const double known = problem.setup.striker.mass;
  const double found = known * striker.speed * striker.direction.direction().y /
                       (target.speed * target.direction.direction().y);
  return {
      speedStep(problem, problem.striker, "CD", "v₁", units),
      speedStep(problem, problem.target, "EF", "v₂", units),
      directionsStep(problem),
      tr("There was no momentum across AB before the hit, so after it m₁ v₁ sin θ₁ = m₂ v₂ sin "
         "θ₂."),
      fmt::format("m₂ = {} × {} × sin {} / ({} × sin {}).", numberLabel(known),
                  numberLabel(striker.speed, 3), degreesLabel(striker.direction, 1),
                  numberLabel(target.speed, 3), degreesLabel(target.direction, 1)),
      tr("Answer: {answer}. Accept {least} to {most}. The simulation used {exact}.",
         quantityLabel(found, units, Dimension::Mass, 3), numberLabel(found * (1 - massShare), 3),
         quantityLabel(found * (1 + massShare), units, Dimension::Mass, 3),
         quantityLabel(problem.setup.target.mass, units, Dimension::Mass))};
}

std::vector<std::string> energyWorking(const Problem& problem, const Units& units) {
  const auto energy = [&](const Body& body, const DotRow& row) {
    return body.mass * square(readingOf(problem, row).speed) / 2;
  };
  const double before = energy(problem.setup.striker, problem.incoming);
  const double striker = energy(problem.setup.striker, problem.striker);
  const double target = energy(problem.setup.target, problem.target);
  const double kept = (striker + target) / before;
  return {
      speedStep(problem, problem.incoming, "AB", "u", units),
      speedStep(problem, problem.striker, "CD", "v₁", units),
      speedStep(problem, problem.target, "EF", "v₂", units),
      tr("Before: {formula}.", "½ m₁ u² = " + quantityLabel(before, units, Dimension::Energy, 3)),
      tr("After: {formula}.",
         fmt::format("½ m₁ v₁² + ½ m₂ v₂² = {} + {} = {}", numberLabel(striker, 3),
                     numberLabel(target, 3),
                     quantityLabel(striker + target, units, Dimension::Energy, 3))),
      tr(kept > 1 - rulerShare
             ? translatable("Answer: elastic, since {share} of the kinetic energy is left. Accept "
                            "{least} to {most}. The simulation gives {exact}.")
             : translatable("Answer: not elastic, since {share} of the kinetic energy is left. "
                            "Accept {least} to {most}. The simulation gives {exact}."),
         fixed(100 * kept, 0) + "%", fixed(100 * (kept - rulerShare), 0) + "%",
         fixed(100 * (kept + rulerShare), 0) + "%",
         fixed(100 * (1 + problem.shot.energyChange), 1) + "%")};
}

}  // namespace

std::string statementOf(const Problem& problem, const Appearance& look) {
  const std::string striker = tr(look.names.striker);
  const std::string target = tr(look.names.target);
  const auto mass = [&](const Body& body) {
    return quantityLabel(body.mass, look.units, Dimension::Mass);
  };
  const std::string first = mass(problem.setup.striker);
  if (problem.kind == ProblemKind::UnknownMass)
    return tr(
        "The {striker} has a mass of {first}. Use the conservation of momentum to find the mass of "
        "the {target}.",
        striker, first, target);
  return tr("The {striker} has a mass of {first}, and the {target} a mass of {second}.", striker,
            first, target, mass(problem.setup.target)) +
         " " +
         (problem.kind == ProblemKind::Angle
              ? tr("Measure the angle between their paths after the hit. Is it a right angle, and "
                   "why?")
              : tr("Find the kinetic energy before and after the hit. Was the hit elastic?"));
}

NumericalAnswer answerOf(const Problem& problem, const Units& units) {
  if (problem.kind == ProblemKind::Angle)
    return {problem.shot.separation().value_or(Angle{}).degrees(), protractorDegrees, "°"};
  const double mass = problem.setup.target.mass;
  if (problem.kind == ProblemKind::UnknownMass)
    return {mass, massShare * mass, units.of(Dimension::Mass)};
  return {100 * (1 + problem.shot.energyChange), 100 * rulerShare, "%"};
}

BankQuestion bankQuestionOf(const Problem& problem, const Appearance& look) {
  // Numbers are given to four digits, so only the student's own rounding needs room.
  constexpr double shareOfRulerTolerance = 0.25;
  const Setup& setup = problem.setup;
  const auto& [first, second] = std::tie(problem.shot.strikerVelocity, problem.shot.targetVelocity);
  const std::string striker = tr(look.names.striker);
  const std::string target = tr(look.names.target);
  const auto vector = [&](Vec2 velocity) {
    return fmt::format("({}; {}) {}", numberLabel(velocity.x), numberLabel(velocity.y),
                       look.units.of(Dimension::Speed));
  };
  const auto massOf = [&](const Body& body) {
    return quantityLabel(body.mass, look.units, Dimension::Mass);
  };
  BankQuestion question{.answer = answerOf(problem, look.units)};
  question.answer.tolerance *= shareOfRulerTolerance;
  const std::string answer =
      fmt::format("{} {}", numberLabel(question.answer.value), question.answer.unit);
  const bool asksMass = problem.kind == ProblemKind::UnknownMass;
  question.statement = {
      tr("The {striker} has the velocity u = {before}, and hits the {target}, which is at rest. "
         "Afterwards their velocities are v₁ = {first} and v₂ = {second}.",
         striker, vector({setup.speed, 0}), target, vector(first), vector(second)),
      asksMass ? statementOf(problem, look)
               : tr("The {striker} has a mass of {first}, and the {target} a mass of {second}.",
                    striker, massOf(setup.striker), target, massOf(setup.target))};
  if (problem.kind == ProblemKind::Angle) {
    question.statement.push_back(
        tr("What is the angle between their paths after the hit, in degrees?"));
    question.working = {
        fmt::format(
            "cos θ = v₁ · v₂ / (|v₁| |v₂|) = {} / ({} × {})",
            numberLabel(abs(dot(unit(first), unit(second))) < 1e-9 ? 0 : dot(first, second)),
            numberLabel(length(first)), numberLabel(length(second))),
        "θ = " + answer, angleWorking(problem).at(2)};
  } else if (asksMass) {
    if (!question.answer.unit.empty())
      question.statement.push_back(tr("Give it in {unit}.", question.answer.unit));
    question.working = {
        tr("There was no momentum along y before the hit, so there is none after it."),
        fmt::format("m₂ = m₁ × {} / {} = {}", numberLabel(abs(first.y)), numberLabel(abs(second.y)),
                    answer)};
  } else {
    question.statement.push_back(
        tr("What percentage of the kinetic energy is left after the hit?"));
    const double before = setup.kineticEnergyOf(setup.striker, {setup.speed, 0});
    const double after =
        setup.kineticEnergyOf(setup.striker, first) + setup.kineticEnergyOf(setup.target, second);
    question.working = {
        tr("Before: {formula}.",
           "½ m₁ u² = " + quantityLabel(before, look.units, Dimension::Energy)),
        tr("After: {formula}.",
           "½ m₁ v₁² + ½ m₂ v₂² = " + quantityLabel(after, look.units, Dimension::Energy)),
        fmt::format("{} / {} = {}", numberLabel(after), numberLabel(before), answer)};
  }
  return question;
}

std::vector<std::string> workingOf(const Problem& problem, const Appearance& look) {
  if (problem.kind == ProblemKind::Angle) return angleWorking(problem);
  return problem.kind == ProblemKind::UnknownMass ? massWorking(problem, look.units)
                                                  : energyWorking(problem, look.units);
}

}  // namespace locus
