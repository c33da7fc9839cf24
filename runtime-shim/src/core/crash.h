// On a CPU, kernels run in the program's own process, and a bad access ends it.
#pragma once

namespace cuport::shim {

/// Asked before a driver starts, this tells whether the program has a handler of its own.
bool crashesAreHandled();

/// Has such a crash say that it was a kernel's. It takes the place of a driver's handler.
void explainCrashesInKernels();

} // namespace cuport::shim
