// What a driver is given to build: the lines that some kernels need, with their entries rewritten.
#pragma once

#include "../drivers/build.h"
#include "module.h"

namespace cuport::shim {

/// How each of its arguments reaches the kernel.
std::vector<Passing> choosePassing(const Kernel &kernel, Device &device,
                                   const Assumptions &assumed);

/// What the driver must respect in such a build.
Traits traitsOf(const Kernel &kernel, const Assumptions &assumed);

/// The kernels that one build of this one should hold, itself among them: all, if the source has
/// been edited. They depend on nothing that the program does, so neither do its results and the
/// keys of the cache.
std::vector<const Kernel *> companionsOf(const Kernel &kernel, const Device &device);

/// For `kernel` and its `companions`. An edited source holds all its kernels.
ProgramSource programFor(const Kernel &kernel, const std::vector<const Kernel *> &companions,
                         Device &device, const Assumptions &assumed);

/// The source with only the lines that the kernels need, each where it was.
std::string sourceOf(const std::vector<const Kernel *> &kernels);

} // namespace cuport::shim
