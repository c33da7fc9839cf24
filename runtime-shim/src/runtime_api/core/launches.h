// The top of a launch: find the kernel, then record the launch or send it down.
#pragma once

#include "../../programs/module.h"
#include "machine.h"

namespace cuport::shim {

/// Finds the stream and the kernel, and submits the launch.
void launchOn(cudaStream_t stream, const void *kernel, Launch launch);
void submit(Stream &stream, const Launch &launch);

/// Has `prepare` run before each launch that receives the variable.
void beforeLaunchesWith(const Variable &variable, std::function<void(Stream &)> prepare);

} // namespace cuport::shim
