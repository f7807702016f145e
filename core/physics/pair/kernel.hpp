#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"
#include "core/physics/pair/friction_equations.hpp"

namespace locus {

/// Soft contacts that differ only in how they arrive, laid out for vector lanes.
struct ContactBatch {
  static constexpr std::size_t size = 48;
  using Column = std::array<double, size>;

  NormalLaw law;
  Integrator integrator;
  PairParameters parameters;
  std::optional<FrictionParameters> friction = {};
  std::size_t count = size;  ///< Only this many are wanted, though vector lanes may run more.
  Column arrivalX{}, arrivalY{}, lead{};  ///< In: see `integrate`.
  /// Out: see ContactResult.
  Column kickX{}, kickY{}, contactTime{}, maxOverlap{}, orbitalChange{};
  Column strikerSpinChange{}, targetSpinChange{};
};

/// Integrates a batch at one vector width. Every kernel gives the same bits. With friction, only
/// `precise` runs in lanes.
using Kernel = void (*)(ContactBatch&);

/// Uses no vector lanes, which is quickest for a single contact.
void integrateOneByOne(ContactBatch& batch);

/// The kernels that this processor can run, narrowest first.
std::vector<Kernel> availableKernels();

Kernel widestKernel();

/// Each is compiled for its instruction set in a file of its own: call it only through the
/// functions above.
void integrateWithAvx2(ContactBatch& batch);
void integrateWithAvx512(ContactBatch& batch);

}  // namespace locus
