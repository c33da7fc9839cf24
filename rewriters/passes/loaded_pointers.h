// Which pointers a kernel follows beyond its pointer arguments.
#pragma once

#include "rewriters/ir/ir.h"

namespace cuport::passes {

/// Sets `loadsPointers` and `heldPointers` for each kernel, once pointers have their spaces.
void findLoadedPointers(ir::Module &module);

} // namespace cuport::passes
