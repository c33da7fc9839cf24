// The one edit that the shim makes to OpenCL C: a kernel's entry, to suit how arguments arrive.
#pragma once

#include "image.h"

#include <array>
#include <map>
#include <optional>

namespace cuport::shim {

/// How an argument reaches the kernel.
enum class Passing {
  // As the signature says.
  Value,
  Svm,
  Buffer,
  // Through a rewritten parameter.
  Local,
  Address,
  /// The same, but as a pointer, since only such a parameter keeps the promise of `restrict`.
  RawPointer,
  BufferAndOffset,
  ValueInBuffer,
  /// With a buffer and an offset for each pointer that it holds.
  ValueAndBuffers,
};

/// What a build of a kernel may take for granted, and what it opens with.
struct Assumptions {
  /// By parameter.
  std::map<size_t, uint64_t> integers;
  bool pointersAreSeparate = false;
  /// It reaches no memory of the host's.
  bool staysOnDevice = false;
  /// If not 0, the kernel declares its dynamic shared memory itself, with this many bytes.
  size_t declaredSharedBytes = 0;
  /// The size of every block, along each axis.
  std::optional<std::array<size_t, 3>> block;
  /// Statements for the start of its body.
  std::string opening;
};

/// `__kernel void name(...)`, on one line.
std::string signatureOf(const KernelRecord &kernel);

/// Every line keeps its number. False if `source` does not define the kernel as its record says.
bool rewriteEntry(std::string &source, const KernelRecord &kernel,
                  const std::vector<Passing> &passing, const Assumptions &assumed);

} // namespace cuport::shim
