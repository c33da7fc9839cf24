// Keeps the kernels of Thrust and CUB out of the file that people read.
#pragma once

#include "rewriters/device.h"

namespace cuport::image {

/// Two programs, each with all the source that its kernels need.
struct Split {
  device::Program own, library;
};

/// Nothing if no kernel is a library's, or if the two kinds may share a variable.
std::optional<Split> splitOffLibrary(const device::Program &program);

} // namespace cuport::image
