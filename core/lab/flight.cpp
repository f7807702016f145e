#include "core/lab/flight.hpp"

#include <algorithm>
#include <cmath>

#include "core/lab/touch.hpp"
#include "core/physics/gridded_contact.hpp"
#include "core/physics/located_contact.hpp"

namespace locus {
namespace {

/// What the contact has done so far, in the frame of first touch.
struct Deflection {
  Motion relative;  ///< Beyond free flight.
  double overlap = 0;
  double push = 0;  ///< Force over reduced mass.
};

template <ForceLaw Law>
std::vector<Deflection> softDeflections(const Setup& setup, const Touch& touch, auto scheme,
                                        std::span<const double> times) {
  const Encounter<Law, double> encounter{pairingOf(setup), touch.arrival};
  const auto since = [&](std::size_t i) { return times[i] - touch.time; };
  const auto deflection = [&](const Relative<double>& state, double time) {
    const Geometry<double> at = encounter.geometry(state.shift);
    return Deflection{{state.shift - touch.arrival * time, state.kick},
                      at.overlap,
                      encounter.clampedPush(at, state)};
  };

  std::vector<Deflection> found;
  while (found.size() < times.size() && since(found.size()) <= 0) found.emplace_back();
  const std::size_t beforeTouch = found.size();
  const auto watch = [&](double start, double dt, const auto& stateAfter) {
    // A step back takes back the moments of the overshoot.
    while (found.size() > beforeTouch && since(found.size() - 1) > start + dt) found.pop_back();
    while (found.size() < times.size() && since(found.size()) <= start + dt) {
      const double time = since(found.size());
      found.push_back(deflection(stateAfter(time - start), time));
    }
  };
  const Passage<double> end =
      integrate(scheme, encounter, gridLead(touch, encounter.pairing.dt), watch);

  const Motion parting = deflection(end.state, end.time).relative;
  while (found.size() < times.size()) {
    // A damped contact stops pushing while the balls still overlap.
    const double time = since(found.size());
    const Vec2 shift = end.state.shift + encounter.velocity(end.state) * (time - end.time);
    const double overlap = time < end.contactTime ? encounter.geometry(shift).overlap : 0;
    found.push_back({parting.after(time - end.time), overlap, 0});
  }
  return found;
}

std::vector<Deflection> deflections(const Setup& setup, const Touch& touch,
                                    std::span<const double> times) {
  return std::visit(
      [&]<class Law>(Law /*law*/, auto scheme) {
        if constexpr (ForceLaw<Law>) {
          return softDeflections<Law>(setup, touch, scheme, times);
        } else {
          const Motion hit{{}, rigidKick(setup, touch)};
          std::vector<Deflection> found(times.size());
          for (std::size_t i = 0; i < times.size(); ++i) {
            if (times[i] > touch.time) found[i].relative = hit.after(times[i] - touch.time);
          }
          return found;
        }
      },
      setup.material.law(), setup.integrator);
}

}  // namespace

std::vector<Moment> trace(const Setup& setup, double offset, std::span<const double> times) {
  const Motion launch{{-setup.distance, offset}, {setup.speed, 0}};
  std::vector<Moment> moments;
  moments.reserve(times.size());
  for (const double time : times) moments.push_back({time, launch.after(time), {}});

  const std::optional<Touch> touch = firstTouch(setup, offset);
  if (!touch) return moments;
  const std::vector<Deflection> changes = deflections(setup, *touch, times);
  for (std::size_t i = 0; i < moments.size(); ++i) {
    Moment& moment = moments[i];
    const Shares moved = share(setup, touch->toLab(changes[i].relative.position));
    const Shares gained = share(setup, touch->toLab(changes[i].relative.velocity));
    moment.striker.position += moved.striker;
    moment.striker.velocity += gained.striker;
    moment.target = {moved.target, gained.target};
    moment.force = changes[i].push * setup.reducedMass();
    moment.storedEnergy = setup.material.storedEnergy(changes[i].overlap);
  }
  return moments;
}

Moment momentAt(const Setup& setup, double offset, double time) {
  return trace(setup, offset, {&time, 1}).front();
}

double Dotting::count() const {
  return std::floor(duration / interval * (1 + 1e-12)) + 1;  // Rounding must not lose the last.
}

double Dotting::time(std::size_t dot) const {
  return std::min(static_cast<double>(dot) * interval, duration);
}

std::vector<double> Dotting::times() const {
  std::vector<double> all(static_cast<std::size_t>(count()));
  for (std::size_t dot = 0; dot < all.size(); ++dot) all[dot] = time(dot);
  return all;
}

std::vector<double> Dotting::timesWithEnd() const {
  std::vector<double> all = times();
  all.push_back(duration);
  return all;
}

}  // namespace locus
