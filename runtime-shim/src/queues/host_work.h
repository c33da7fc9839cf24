// Work that the host does in a stream's order.
#pragma once

#include "stream.h"

namespace cuport::shim {

/// Runs `work` on a thread of the shim's, without the lock. It is told how the work before it
/// ended.
void enqueueHostWork(Stream &stream, std::function<void(cudaError_t)> work);

} // namespace cuport::shim
