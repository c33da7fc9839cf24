// Where a device variable's bytes are.
#pragma once

#include "../../queues/work.h"

namespace cuport::shim {

/// The copies of cudaMemcpyToSymbol and cudaMemcpyFromSymbol, on the current device.
Copy copyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                  cudaMemcpyKind kind);
Copy copyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, cudaMemcpyKind kind);

} // namespace cuport::shim
