#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"
#include "core/physics/pair/contact_equations.hpp"

namespace locus {

/// Soft contacts that differ only in how they arrive, laid out for vector lanes.
struct ContactBatch {
  static constexpr std::size_t size = 24;
  using Column = std::array<double, size>;

  NormalLaw law;
  Integrator integrator;
  PairParameters parameters;
  std::size_t count = size;  ///< Only this many are wanted, though vector lanes run them all.
  Column arrivalX{}, arrivalY{}, lead{};  ///< In: see `integrate`.
  Column kickX{}, kickY{}, contactTime{}, maxOverlap{},
      orbitalChange{};  ///< Out: see ContactResult.
};

/// Integrates a batch at one vector width. Every kernel gives the same bits.
using Kernel = void (*)(ContactBatch&);

/// Uses no vector lanes, which is quickest for a single contact.
void integrateOneByOne(ContactBatch& batch);

/// The kernels that this processor can run, narrowest first.
std::vector<Kernel> availableKernels();

Kernel widestKernel();

/// Compiled for AVX2 in a file of its own: call it only through the functions above.
void integrateWithAvx2(ContactBatch& batch);

}  // namespace locus
