// Turns a transform into launches.
#pragma once

#include "libraries/cufft/steps.h"

#include <cufft.h>

namespace cuport::fft {

/// Where the input or output has its elements. No `extents` means that it is dense.
struct DataLayout {
  std::vector<long long> extents;
  long long stride = 1, distance = 0;
};

struct Problem {
  std::vector<long long> lengths;
  cufftType type;
  long long batch;
  DataLayout input, output;

  bool isDouble() const { return type >= CUFFT_Z2Z; }
  bool readsReals() const { return type == CUFFT_R2C || type == CUFFT_D2Z; }
  bool writesReals() const { return type == CUFFT_C2R || type == CUFFT_Z2D; }
};

struct Schedule {
  std::vector<Step> steps;
  size_t workBytes = 0;
};

Schedule schedule(const Problem &problem, bool isInPlace, const Machine &machine, Tables &tables);

} // namespace cuport::fft
