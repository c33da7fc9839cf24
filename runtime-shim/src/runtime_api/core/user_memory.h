// Memory that the program allocates and frees, as its observer sees it.
#pragma once

#include "../../memory/observer.h"
#include "machine.h"

namespace cuport::shim {

/// cudaMalloc and cudaFree.
void *allocateForUser(Device &device, size_t size);
void releaseForUser(const AllocationRef &allocation, void *pointer);

} // namespace cuport::shim
