// Checks a launch against the device's limits, and queues it.
#pragma once

#include "../programs/module.h"
#include "timing.h"

namespace cuport::shim {

/// The kernel's build for the stream's device. Fails if the launch does not fit.
std::shared_ptr<BuiltKernel> checkLaunch(Stream &stream, const Launch &launch);

/// The most dynamic shared memory that a launch may ask for, by CUDA's rules; and that would fit.
size_t dynamicSharedLimit(Kernel &kernel, const Device &device);
/// The most that a kernel may opt in to, static and dynamic together.
size_t mostSharedMemory(const Hardware &hardware);
size_t dynamicSharedRoom(const BuiltKernel &built, const Device &device);

/// Fills in `timing`, if it is given. False if the build lacks the resources for this launch.
bool tryLaunch(Stream &stream, const Launch &launch, BuiltKernel &built,
               std::optional<Timing> *timing = nullptr);

/// The same for the build from `checkLaunch`, but builds again or fails where that gives false.
void enqueueLaunch(Stream &stream, const Launch &launch, BuiltKernel &built,
                   std::optional<Timing> *timing = nullptr);

} // namespace cuport::shim
