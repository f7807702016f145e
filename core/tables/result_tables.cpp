#include "core/tables/result_tables.hpp"

#include <boost/container/static_vector.hpp>

#include "core/base/choice.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/shot/cross_section.hpp"

namespace locus {
namespace {

std::vector<Column> columnsInLab(const Sweep& sweep) {
  using enum Notation;
  const SweepAxis axis = sweep.axis();
  const Material last = axis[axis.values.count - 1].first.material;
  const bool spins = last.exertsTorque();
  const bool touches = !sweep.setup.material.actsAtDistance();
  std::vector<Column> columns{{"offset", "offset", 10},
                              {"outcome", "outcome", 9},
                              {"striker_angle_deg", "striker°", 11, 6, Decimals},
                              {"target_angle_deg", "target°", 11, 6, Decimals},
                              {"separation_deg", "separation°", 13, 9, Decimals},
                              {"striker_vx"},
                              {"striker_vy"},
                              {"target_vx"},
                              {"target_vy"},
                              {"contact_time", touches ? "contact" : "", 10, 5},
                              {"max_overlap", touches ? "overlap" : "", 10, 5},
                              {"energy_change", "Δ energy", 10, 3},
                              {"momentum_error"},
                              {"striker_spin_after", spins ? "striker spin" : "", 12, 5},
                              {"target_spin_after", spins ? "target spin" : "", 12, 5},
                              {"angular_momentum_error"}};
  if (sweep.setup.cloth)
    append(columns, {{"striker_final_angle_deg", "striker final°", 14, 6, Decimals},
                     {"target_final_angle_deg", "target final°", 13, 6, Decimals},
                     {"second_hit_time"}});
  if (sweep.variation) columns.insert(columns.begin(), columnOf(*sweep.variation));
  return columns;
}

}  // namespace

void writeShots(TextSink& out, TableFormat format, const Sweep& sweep, const Record& head,
                Threads threads, const Progress& progress, ShownShot shown) {
  const SweepAxis axis = sweep.axis();
  const bool touches = !sweep.setup.material.actsAtDistance();
  std::vector<Column> columns = columnsInLab(sweep);
  const std::size_t inLab = columns.size();
  if (shown.frame == Frame::CentreOfMass)
    append(columns, {{"centre_of_mass_striker_angle_deg"},
                     {"centre_of_mass_target_angle_deg"},
                     {"centre_of_mass_separation_deg"}});
  columns.push_back({"closest_approach", touches ? "" : "closest", 10, 5});
  const bool compares = shown.value && !sweep.comparisons.empty();
  if (compares) columns.push_back({"case"});
  TableWriter table(out, format, columns, "shots", head);
  const auto appendRow = [&](std::string& text, double value, const Shot& shot,
                             const Comparison* other = nullptr) {
    boost::container::static_vector<Cell, 25> cells{other == nullptr ? Cell(value) : Cell(),
                                                    shot.offset,
                                                    std::string(nameOf(shot.outcome)),
                                                    inDegrees(shot.strikerAngle()),
                                                    inDegrees(shot.targetAngle()),
                                                    inDegrees(shot.separation()),
                                                    shot.strikerVelocity.x,
                                                    shot.strikerVelocity.y,
                                                    shot.targetVelocity.x,
                                                    shot.targetVelocity.y,
                                                    cell(shot.contactTime),
                                                    cell(shot.maxOverlap),
                                                    shot.energyChange,
                                                    shot.momentumError,
                                                    shot.spinAfter.x,
                                                    shot.spinAfter.y,
                                                    shot.angularMomentumError,
                                                    inDegrees(shot.onCloth.strikerAngle),
                                                    inDegrees(shot.onCloth.targetAngle),
                                                    cell(shot.onCloth.secondHit)};
    cells.resize(sweep.variation ? inLab : inLab + 1);
    if (shown.frame == Frame::CentreOfMass) {
      const Directions seen = directionsIn(
          shown.frame, (other == nullptr ? axis.at(value) : other->sweep.axis().at(value)).first,
          shot);
      append(cells, {inDegrees(seen.striker), inDegrees(seen.target), inDegrees(seen.separation)});
    }
    cells.emplace_back(shot.closestApproach);
    if (compares) cells.push_back(other == nullptr ? Cell() : Cell(other->label));
    table.appendRow(text, std::span(cells.data(), cells.size()).last(columns.size()));
  };
  // The shot on screen gets a row of its own if it lies between those of the sweep.
  const auto appendShownBefore = [&](std::string& text, std::size_t i) {
    if (!shown.value || (i > 0 && *shown.value <= axis.values[i - 1]) ||
        (i < axis.values.count && *shown.value >= axis.values[i]))
      return;
    const auto [setup, offset] = axis.at(*shown.value);
    appendRow(text, *shown.value, ShotSimulator(setup).simulate(offset));
  };
  const auto textOf = [&](std::size_t first, std::span<const Shot> shots) {
    constexpr std::size_t usualRow = 300;  // Bytes.
    std::string text;
    text.reserve(usualRow * shots.size());
    for (std::size_t i = 0; i < shots.size(); ++i) {
      appendShownBefore(text, first + i);
      appendRow(text, axis.values[first + i], shots[i]);
    }
    if (first + shots.size() == axis.values.count) appendShownBefore(text, axis.values.count);
    return text;
  };
  writeSweep(axis, threads, progress, textOf,
             [&](std::string_view text) { table.writeRows(text); });
  for (const Comparison& other : sweep.comparisons) {
    if (!shown.value) break;
    const auto [setup, offset] = other.sweep.axis().at(*shown.value);
    std::string text;
    appendRow(text, *shown.value, ShotSimulator(setup).simulate(other.offset.value_or(offset)),
              &other);
    table.writeRows(text);
  }
  table.finish();
}

void writeCrossSections(TextSink& out, const Sweep& sweep) {
  TableWriter table(out, TableFormat::Csv, {{"deflection_deg"}, {"cross_section"}}, "points");
  for (const auto [deflection, area] : simulatedCrossSections(sweep)) table.row({deflection, area});
  table.finish();
}

void writeTableShots(TextSink& out, TableFormat format, const TableSweep& sweep,
                     const EvenRange& values, const Record& head, const Progress& progress) {
  using enum Notation;
  std::vector<Column> columns{{sweep.varied->name, sweep.varied->name, 8},
                              {"offset", "offset", 9, 4},
                              {"cut_angle_deg", "cut°", 6, 1, Decimals},
                              {"outcome"},
                              {"striker_angle_deg"},
                              {"target_angle_deg"},
                              {"separation_deg", "separation°", 11, 2, Decimals},
                              {"striker_end_x", "striker x", 9, 3, Decimals},
                              {"striker_end_y", "y", 6, 3, Decimals},
                              {"striker_pocket", "pocket", 6},
                              {"target_end_x", "target x", 8, 3, Decimals},
                              {"target_end_y", "y", 6, 3, Decimals},
                              {"target_pocket", "pocket", 6},
                              {"rest_time", "rest time", 9, 2, Decimals}};
  if (sweep.varied->is(&Settings::offset)) columns.erase(columns.begin());
  TableWriter table(out, format, columns, "shots", head);
  for (std::size_t i = 0; i < values.count; ++i) {
    const TableOutcome shot = sweep.outcomeAt(values[i]);
    const auto [striker, target] = shot.angles.value_or(std::array<std::optional<Angle>, 2>{});
    const Outcome outcome = !shot.angles                                      ? Outcome::Miss
                            : abs(shot.offset) < headOnOffset * sweep.reach() ? Outcome::HeadOn
                                                                              : Outcome::Scattered;
    const auto cells = std::to_array<Cell>(
        {shot.value, shot.offset, sweep.cutAt(shot.offset).degrees(), std::string(nameOf(outcome)),
         inDegrees(striker), inDegrees(target),
         inDegrees(striker && target ? std::optional(apart(*striker, *target)) : std::nullopt),
         shot.ends[0].x, shot.ends[0].y, pocketCell(shot.pockets[0]), shot.ends[1].x,
         shot.ends[1].y, pocketCell(shot.pockets[1]), cell(shot.restTime)});
    table.row(std::span(cells).last(columns.size()));
    progress(static_cast<double>(i) / static_cast<double>(values.count));
  }
  table.finish();
}

void writeTrajectories(TextSink& out, Simulation& simulation, const Experiment& experiment,
                       const TimeCallback& onTime) {
  const DotSpacing& dots = experiment.dots;
  const double rows = dots.count() * static_cast<double>(experiment.world.balls.size());
  if (rows > limits::rows) {
    fail("the trajectories would take {} rows; at most {} are allowed, so raise --dot-interval",
         rough(rows), rough(limits::rows));
  }
  TableWriter table(out, TableFormat::Csv,
                    {{"t"}, {"ball"}, {"x"}, {"y"}, {"vx"}, {"vy"}, {"spin"}}, "");
  for (std::size_t dot = 0; static_cast<double>(dot) < dots.count(); ++dot) {
    const double time = dots.time(dot);
    const std::vector<Motion> motions =
        dot == 0 ? startingMotions(experiment.world) : simulation.motionsAt(time, onTime);
    for (std::size_t ball = 0; ball < motions.size(); ++ball) {
      const auto& [position, velocity, spin, angle, rolling] = motions[ball];
      table.row({time, ball, position.x, position.y, velocity.x, velocity.y, spin});
    }
    onTime(time);
  }
}

}  // namespace locus
