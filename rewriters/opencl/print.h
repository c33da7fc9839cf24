// The IR as a file of OpenCL C 1.2.
#pragma once

#include "rewriters/ir/ir.h"
#include "rewriters/opencl/helpers.h"
#include "rewriters/opencl/writer.h"

namespace cuport::opencl {

/// The module must have been through every pass.
Writer print(const ir::Module &module, const Helpers &helpers, const device::Options &options);

} // namespace cuport::opencl
