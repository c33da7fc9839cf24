// Programs as a driver's own bytes.
#pragma once

#include "../opencl/opencl.h"

namespace cuport::shim {

/// Empty if the driver gives none.
std::string binaryOf(cl_program program);

/// Null if the driver refuses it.
Owned<cl_program> loadBinary(cl_context context, cl_device_id device, const std::string &binary,
                             const std::string &options);

} // namespace cuport::shim
