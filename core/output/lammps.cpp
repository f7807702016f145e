#include "core/output/lammps.hpp"

#include <algorithm>
#include <cctype>
#include <numbers>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/physics/world/neighbours.hpp"

namespace locus {
namespace {

/// LAMMPS rescans a quoted string at each of its lines, so long ones are slow.
constexpr std::size_t linesPerPrint = 16;

/// Creating atoms one by one takes time in the square of their number. So the script prints a data
/// file and reads it back, which keeps it a single file.
void writeBalls(OutputFile& out, const World& world, const Rect& space) {
  out.write(
      fmt::format("print \"\"\"Balls\n\n{} atoms\n2 atom types\n{} {} xlo xhi\n{} {} ylo yhi\n"
                  "{} {} zlo zhi\"\"\" file ${{balls}} screen no\n",
                  world.balls.size(), space.min.x, space.max.x, space.min.y, space.max.y,
                  -world.balls.front().radius, world.balls.front().radius));
  const auto print = [&](const std::string& lines) {
    const std::string quote = lines.find('\n') == std::string::npos ? "\"" : R"(""")";
    out.write("print " + quote + lines + quote + " append ${balls} screen no\n");
  };
  const auto section = [&](const char* heading, const auto& describe) {
    // Blank lines are dropped from a quoted string, so they are printed alone.
    for (const char* line : {" ", heading, " "}) print(line);
    for (std::size_t first = 0; first < world.balls.size(); first += linesPerPrint) {
      std::string lines;
      for (std::size_t i = first; i < std::min(first + linesPerPrint, world.balls.size()); ++i) {
        lines += fmt::format("{}{} {}", i == first ? "" : "\n", i + 1, describe(world.balls[i]));
      }
      print(lines);
    }
  };
  section("Atoms", [](const Ball& ball) {
    // Its atoms are spheres even in two dimensions, and are given by their density.
    const double volume = 4 * std::numbers::pi / 3 * std::pow(ball.radius, 3);
    return fmt::format("{} {} {} {} {} 0", ball.fixed ? 2 : 1, 2 * ball.radius, ball.mass / volume,
                       ball.start.position.x, ball.start.position.y);
  });
  section("Velocities", [](const Ball& ball) {
    return fmt::format("{} {} 0 0 0 {}", ball.start.velocity.x, ball.start.velocity.y,
                       ball.start.spin);
  });
  out.write("read_data ${balls}\nshell rm ${balls}\n");
}

std::string forces(const World& world) {
  const double stiffness = world.material.stiffness();
  const double friction = world.material.friction().coefficient;
  const double tangential = stiffness * world.inertia / (1 + world.inertia);
  std::string text = friction > 0 ? fmt::format("pair_style gran/hooke/history {} {} 0 0 {} 0\n",
                                                stiffness, tangential, friction)
                                  : fmt::format("pair_style gran/hooke {} 0 0 0 0 0\n", stiffness);
  text += fmt::format("pair_coeff * *\ngroup free type 1\nfix move free {}\n",
                      friction == 0                  ? "nve"
                      : world.inertia == discInertia ? "nve/sphere disc"
                                                     : "nve/sphere");
  if (const std::optional<Rect>& box = world.walls.box) {
    // With no damping, the shorter "wall/gran hooke" gives NaN in the LAMMPS of February 2025.
    const std::string wall =
        fmt::format("free wall/gran granular hooke {} 0 tangential {} damping velocity", stiffness,
                    friction > 0 ? fmt::format("linear_history {} 0 {}", tangential, friction)
                                 : "linear_nohistory 0 0");
    text += fmt::format("fix sides {} xplane {} {}\n", wall, box->min.x, box->max.x);
    text += fmt::format("fix ends {} yplane {} {}\n", wall, box->min.y, box->max.y);
  }
  if (world.gravity != Vec2{}) {
    text += fmt::format("fix fall free gravity {} vector {} {} 0\n", length(world.gravity),
                        world.gravity.x, world.gravity.y);
  }
  return text;
}

void checkFrictionCounterpart(const Scene& scene) {
  const Settings& settings = scene.settings;
  if (!scene.walls.segments.empty())
    fail("[[wall]] has no counterpart in LAMMPS, whose walls have no ends; only the box has");
  const double inertia = settings.inertia.value.value_or(discInertia);
  if (*settings.friction > 0 && inertia != discInertia && inertia != sphereInertia)
    failAt(settings.inertia.place,
           "{} has no counterpart in LAMMPS; only 0.5, a disc, and 0.4, a sphere, have", inertia);
  for (const Member& member : scene.members) {
    const OwnProperties own =
        std::visit([](const auto& content) { return *content.own; }, member.content);
    for (const auto& [key, differs] :
         {std::pair{"friction", own.friction.value_or(*settings.friction) != *settings.friction},
          {"restitution", own.restitution.value_or(*settings.restitution) != *settings.restitution},
          {"inertia", *settings.friction > 0 && own.inertia.value_or(inertia) != inertia}}) {
      if (differs)
        failAt(member.place,
               "a ball's own {} does not carry over to LAMMPS; give the scene one value", key);
    }
  }
}

std::string running(const Experiment& experiment) {
  const double dt = experiment.world.dt;
  const double steps = std::floor(experiment.dots.duration / dt * (1 + 1e-14));
  std::string text = fmt::format("timestep {}\nrun {:.0f}\n", dt, steps);
  if (const double rest = experiment.dots.duration - steps * dt; rest > 1e-9 * dt) {
    text += fmt::format("timestep {}\nrun 1\n", rest);
  }
  return text + "write_dump all custom ${dump} id x y vx vy" +
         (experiment.world.hasSpin() ? " omegaz" : "") + " modify sort id format float %.17g\n";
}

}  // namespace

void checkLammpsCounterpart(const Scene& scene) {
  checkFrictionCounterpart(scene);
  const Settings& settings = scene.settings;
  if (scene.isSweep())
    fail("a sweep has no counterpart in LAMMPS; export a scene with [[ball]] or [[crowd]]");
  if (!std::holds_alternative<Spring>(*settings.contact)) {
    failAt(settings.contact.place, "{} has no exact counterpart in LAMMPS; only spring has",
           nameOf(*settings.contact));
  }
  if (*settings.restitution != 1) {
    failAt(settings.restitution.place,
           "{} has no exact counterpart in LAMMPS, whose one damping constant cannot give every "
           "pair the same restitution; only 1 has",
           *settings.restitution);
  }
  if (settings.integrator.given && !std::holds_alternative<Verlet>(*settings.integrator)) {
    failAt(settings.integrator.place, "{} has no counterpart in LAMMPS; only verlet has",
           nameOf(*settings.integrator));
  }
}

void writeLammps(OutputFile& out, const Experiment& experiment, std::string name) {
  const World& world = experiment.world;
  // LAMMPS would expand or split anything else.
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  Rect space = world.walls.box.value_or(Rect::empty());
  std::vector<double> radii;
  for (const Ball& ball : world.balls) {
    space.include(Rect::around(ball.start.position, 3 * ball.radius));
    radii.push_back(ball.radius);
  }
  const double small = smallRadius(radii);
  // One large ball can have very many small neighbours.
  const auto neighbours = static_cast<std::size_t>(
      2000 + lesser(static_cast<double>(radii.size()), 20 * std::ranges::max(radii) / small));

  out.write(fmt::format(
      "# Made by locus {0}. Run it with lmp -in FILE, or under mpirun.\n"
      "# Atom N is ball N - 1. Fixed balls are type 2.\n"
      "variable dump index {1}.dump\nvariable balls index {1}.locus-balls\n"
      "units lj\ndimension 2\natom_style sphere\nboundary {2} {2} p\nnewton "
      "off\ncomm_modify vel yes\n"
      "neighbor {3} bin\nneigh_modify delay 0 every 1 check yes one {4} page {5}\n",
      LOCUS_VERSION, name, world.walls.box ? 'f' : 'm', small, neighbours, 50 * neighbours));
  writeBalls(out, world, space);
  out.write(forces(world) + running(experiment));
}

}  // namespace locus
