// Functions and their statements as OpenCL C.
#pragma once

#include "rewriters/ir/ir.h"
#include "rewriters/opencl/writer.h"

namespace cuport::opencl {

/// On one line, without attributes.
std::string signatureOf(const ir::Function &function);
std::vector<device::Parameter> parametersOf(const ir::Function &kernel);

void printFunction(const ir::Function &function, Writer &out);

} // namespace cuport::opencl
