// What the shim must know of a kernel, read off the IR.
#pragma once

#include "rewriters/ir/ir.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuport::image {

/// Adds the traits and the shared memory of the kernel that reaches `functions`, itself included.
void describeKernel(llvm::ArrayRef<ir::Function *> functions, const device::Options &options,
                    device::Kernel &kernel);

} // namespace cuport::image
