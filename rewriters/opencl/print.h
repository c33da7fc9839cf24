// The IR as a file of OpenCL C 1.2.
#pragma once

#include "rewriters/opencl/sections.h"

namespace cuport::opencl {

struct Printed {
  Writer out;
  Sections sections;
};

/// The module must have been through every pass.
Printed print(const ir::Module &module, const Helpers &helpers, const device::Options &options);

} // namespace cuport::opencl
