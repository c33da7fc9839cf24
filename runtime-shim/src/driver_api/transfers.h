// The driver API's descriptions of copies and fills, as the queues'. These need the lock.
#pragma once

#include "call.h"

namespace cuport::shim {

Copy toCopy(const CUDA_MEMCPY3D &given);

/// `width` counts elements of `size` bytes.
Fill toFill(CUdeviceptr to, size_t pitch, unsigned value, unsigned size, size_t width,
            size_t height);

} // namespace cuport::shim
