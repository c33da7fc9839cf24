// Builds OpenCL C for a device.
#pragma once

#include "device.h"

namespace cuport::shim {

/// Adds what the device needs to `options`. Fails with the driver's log if it refuses the source.
Owned<cl_program> buildProgram(Device &device, const std::string &name, const std::string &source,
                               std::string options);

} // namespace cuport::shim
