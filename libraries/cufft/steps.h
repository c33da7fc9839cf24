// One launch: its kernel, and how its lines are shared among blocks.
#pragma once

#include "libraries/cufft/fixed_shapes.h"
#include "libraries/cufft/stages.h"

namespace cuport::fft {

enum class Buffer { input, output, work };

struct Place {
  Buffer buffer;
  size_t offset;
};

struct Step {
  Kernel kernel;
  /// Set if the length has a kernel of its own.
  std::optional<Task> task;
  Pass pass;
  Place from, to;
  /// The rounds of a transform, or the pieces of each line in a conversion.
  unsigned parts;
  unsigned blocks, threads, sharedBytes;
};

/// The lines of one side of a transform. `lineStrides` goes with the transform's `Counts`.
struct View {
  Place place;
  Format format;
  long long stride;
  std::vector<long long> lineStrides;
};

using Counts = std::vector<long long>;

/// Thrown for a transform that needs more blocks or dimensions than a launch has.
struct TooLarge {};

/// A step with its lines, for one of the calls below to finish.
Step startStep(unsigned length, const Counts &counts, const View &from, const View &to,
               bool lastTwiddles = false);

/// The longest line that a block can transform if its elements are far apart.
unsigned longestColumn(const Machine &machine);

bool fitsInBlock(const Pass &pass, const Machine &machine);

Step finishTransform(Step step, const Machine &machine, Tables &tables);

/// It writes each line as if it were `writtenLength` long.
Step finishConversion(Step step, unsigned writtenLength, Tables &tables);

} // namespace cuport::fft
