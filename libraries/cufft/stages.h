// How a block transforms its lines: the radices, and the layout in shared memory.
#pragma once

#include "libraries/cufft/tables.h"

#include <optional>

namespace cuport::fft {

/// What a device offers to transforms of one precision.
struct Machine {
  unsigned numberBytes;
  /// How many complex numbers a block's shared memory holds.
  unsigned capacity;
  /// The same for a kernel that opts in to more.
  unsigned largeCapacity;
  unsigned multiprocessors, threadsInBlock;
  bool isCpu;
};

/// The kernel whose radices make up `length`, if there is one.
std::optional<Kernel> kernelFor(unsigned length);

/// Fills in the stages and places of a pass whose lengths, sides and lines are set. Returns the
/// most threads that its stages can all keep busy.
unsigned planStages(Pass &pass, Kernel kernel, bool isFixed, const Machine &machine,
                    Tables &tables);

} // namespace cuport::fft
