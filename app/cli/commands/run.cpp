#include <algorithm>
#include <array>
#include <filesystem>

#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/output/output_file.hpp"
#include "core/physics/world/checks.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/physics/world/simulation.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/tables/result_tables.hpp"

namespace locus {
namespace {

class CollisionLog {
public:
  explicit CollisionLog(const std::filesystem::path& path)
      : out_(path),
        table_(out_,
               formatByExtension(path) == TableFormat::Json ? TableFormat::Json : TableFormat::Csv,
               {{"t"},
                {"ball"},
                {"other"},
                {"ball_in_deg"},
                {"ball_out_deg"},
                {"other_in_deg"},
                {"other_out_deg"},
                {"separation_deg"}},
               "collisions") {}

  void add(const Hit& hit) {
    // Beside the speeds of this hit, a far smaller one is rounding and has no direction.
    const double least = 1e-12 * (length(hit.before[0]) + length(hit.before[1]));
    const auto direction = [&](Vec2 velocity) {
      return length(velocity) > least ? Cell(heading(velocity).degrees()) : Cell();
    };
    const auto [a, b] = hit.after.value_or(std::array<Vec2, 2>{});
    table_.row(
        {hit.time, std::size_t{hit.first},
         isWall(hit.second) ? Cell(wallName(hit.second)) : std::size_t{hit.second},
         direction(hit.before[0]), direction(a), direction(hit.before[1]), direction(b),
         lesser(length(a), length(b)) > least ? Cell(angleBetween(a, b).degrees()) : Cell()});
  }

  /// Complete on disk, but not yet in place.
  OutputFile& sealed() {
    table_.finish();
    out_.seal();
    return out_;
  }

private:
  OutputFile out_;
  TableWriter table_;
};

void writeEndState(Report& report, const Experiment& experiment, const std::vector<Motion>& motions,
                   const Invariants& start, const Invariants& end, const Diagnostics& diagnostics) {
  TableWriter table(report.out, report.format, {{"x"}, {"y"}, {"vx"}, {"vy"}, {"spin"}, {"pocket"}},
                    "balls",
                    {{"time", experiment.dots.duration},
                     {"dt", experiment.world.material.isRigid() ? Cell() : experiment.world.dt},
                     {"energy_start", start.energy()},
                     {"energy_end", end.energy()},
                     {"rest_time", cell(diagnostics.restTime)}});
  for (std::size_t i = 0; const auto& [position, velocity, spin, angle, rolling] : motions)
    table.row({position.x, position.y, velocity.x, velocity.y, spin,
               experiment.world.table ? pocketCell(diagnostics.pockets[i++]) : Cell()});
  table.finish();
}

std::string tableSummary(const Diagnostics& end) {
  std::string text =
      end.restTime ? fmt::format("all balls rest from time {}\n", rough(*end.restTime, 6)) : "";
  for (std::size_t ball = 0; ball < end.pockets.size(); ++ball) {
    if (const std::optional<std::size_t> pocket = end.pockets[ball])
      text += fmt::format("ball {} is in pocket {}\n", ball, *pocket);
  }
  return text;
}

std::string summary(const Experiment& experiment, const Invariants& start, const Invariants& end,
                    const Diagnostics& diagnostics) {
  const World& world = experiment.world;
  const auto drift = [](double change, double scale) {
    return rough(scale > 0 ? change / scale : 0, 3);
  };
  const auto vector = [](Vec2 v) { return fmt::format("({}, {})", rough(v.x, 6), rough(v.y, 6)); };

  // Balls at rest have only rounding for energy and momentum, so their weight sets the least scale.
  const double lifting = liftingEnergy(world);
  double mass = 0;
  for (const Ball& ball : world.balls) mass += ball.fixed ? 0 : ball.mass;
  const EnergyDrift energy = energyDrift(start, end, diagnostics);

  const bool isolated = !world.table && !world.walls.box && world.walls.segments.empty() &&
                        world.gravity == Vec2{} && !contains(world.balls, true, &Ball::fixed);
  return fmt::format(
      "{}\nran to time {}\n{}\n"
      "energy    from {} to {}\n          drift {}{}\n"
      "momentum  from {} to {}\n          drift {}{}\n",
      worldCaption(world), exact(experiment.dots.duration), tableSummary(diagnostics),
      rough(start.energy(), 10), rough(end.energy(), 10),
      rough(EnergyDrift{energy.change, greater(energy.scale, lifting)}.relative()),
      world.keepsEnergy() || end.energy() > start.energy() ? ""
      : world.hasFriction() || world.table
          ? " (a loss is physics: friction and inelastic hits make heat)"
          : " (a loss is physics: the restitution is under 1)",
      vector(start.momentum), vector(end.momentum),
      drift(length(end.momentum - start.momentum),
            std::max({start.momentumScale, end.momentumScale, sqrt(mass * lifting)})),
      isolated ? "" : " (a change is physics: walls, fixed balls or gravity act from outside)");
}

ExitStatus runScene(const Arguments& arguments) try {
  if (arguments.operands.empty()) fail("run needs a scene: a file, or a name from 'locus scenes'");
  const Scene scene = sceneFor(arguments);
  if (scene.isSweep()) {
    fail("{} has no [[ball]] or [[crowd]], so it is a sweep; use 'locus sweep'",
         inQuotes(scene.name));
  }
  Report report(arguments, "running");
  std::optional<CollisionLog> log;
  if (const auto path = arguments.value(collisionsOption)) {
    if (sameFile(*path, arguments.value(outputOption).value_or("/dev/stdout"))) {
      fail("--collisions and the output go to the same file; give each its own");
    }
    log.emplace(*path);
  }
  Warnings warnings;
  const Experiment experiment = makeExperiment(scene, warnings);
  warn(warnings);

  const World& world = experiment.world;
  const Invariants start = invariantsOf(world, startingMotions(world));
  const bool streams = report.format == TableFormat::Csv;
  const Progress progress = streams ? report.streamingProgress() : report.progressLine.callback();
  const TimeCallback onTime = [&](double time) { progress(time / experiment.dots.duration); };
  auto simulation = simulate(world, makeThreads(scene.settings),
                             log ? HitSink([&](const Hit& hit) { log->add(hit); }) : HitSink());
  if (streams) writeTrajectories(report.out, *simulation, experiment, onTime);
  const std::vector<Motion> motions = simulation->motionsAt(experiment.dots.duration, onTime);
  simulation->finish();
  const Diagnostics diagnostics = simulation->diagnostics();
  simulation.reset();  // Its memory is needed to add up the energy.

  const Invariants end = invariantsOf(world, motions);
  report.progressLine.clear();
  warn(runWarnings(world, start, end, diagnostics));
  if (report.format == TableFormat::Json)
    writeEndState(report, experiment, motions, start, end, diagnostics);
  if (report.format == TableFormat::Table)
    report.out.write(summary(experiment, start, end, diagnostics));
  OutputFile* logFile = log ? &log->sealed() : nullptr;
  report.commit();
  if (logFile != nullptr) logFile->commit();
  return ExitStatus::Done;
} catch (const ClosedPipe& error) {
  if (arguments.has(collisionsOption)) fail("{}, so the run did not finish", error.what());
  throw;
}

}  // namespace

Command runCommand() {
  std::vector<Field> settings = settingsOn({Topic::Physics, Topic::Table, Topic::Machine});
  append(settings, tableSweepFields());
  return {
      .name = "run",
      .operands = "SCENE",
      .summary =
          "Simulate a many-ball scene: a summary, the end state (JSON) or trajectories (CSV).",
      .options = {outputOption, formatOption, collisionsOption},
      .settings = settings,
      .ownSettings = {{&Settings::contact, "contact law", "spring", "spring|hertz|rigid"},
                      {&Settings::inertia, "moment of inertia over mass x radius^2", "0.5"},
                      {&Settings::integrator, "time stepping of soft balls", "verlet",
                       "verlet|constant-force|euler|symplectic-euler|rk4"},
                      {&Settings::duration,
                       "time that is run; on a table, by default until all is still", "10"},
                      {&Settings::speed, "the speed of a scene's named striker", "its own"},
                      {&Settings::spin, "its side spin, in radians a second anticlockwise",
                       "its own"}},
      .examples = {{"locus run cradle --contact hertz --format json", "where each ball ends up"},
                   {"locus run break -o paths.csv --collisions hits.csv",
                    "trajectories, and every hit"}},
      .run = runScene};
}

}  // namespace locus
