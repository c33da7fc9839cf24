// The shim's own kernels.
#pragma once

#include "device.h"
#include "work.h"

namespace cuport::shim {

/// Where kernels find a buffer. It also makes the driver give the buffer its memory now.
char *addressOf(Device &device, cl_mem buffer);

/// Tests that a buffer can be written through an address that an earlier kernel reported.
bool addressesAreStable(Device &device);

/// Writes the time in nanoseconds. Only for NVIDIA's GPUs.
Marker enqueueStampKernel(Stream &stream, volatile uint64_t *to);

/// It takes addresses, so it serves only that memory model.
void enqueueCopyKernel(Stream &stream, char *to, const char *from, size_t size);

/// Fills `height` rows of `width` bytes.
void enqueueFillKernel(Stream &stream, cl_mem buffer, size_t offset, size_t pitch, size_t width,
                       size_t height, uint32_t pattern);

} // namespace cuport::shim
