// The limit that OpenCL compilers have on brackets within each other.
#pragma once

#include "rewriters/device.h"

namespace cuport::opencl {

/// Reports the first line of `program` that a driver would refuse for its depth.
void checkNesting(const device::Program &program, Diagnostics &diagnostics);

} // namespace cuport::opencl
