// The shim's own kernels.
#pragma once

#include "../drivers/device.h"

namespace cuport::shim {

/// Builds them if need be, and lets go of the lock meanwhile. It comes before each of the others.
void loadServiceKernels(Device &device);

/// Where kernels find a buffer. It also makes the driver give the buffer its memory now.
char *addressOf(Device &device, cl_mem buffer);

/// Tests that a buffer can be written through an address that an earlier kernel reported.
bool addressesAreStable(Device &device);

/// NVIDIA's driver knows no buffers in this address space, so it passes such a parameter as it does
/// an integer, which takes a quarter off the cost of a launch.
constexpr const char *rawPointerType = "__attribute__((address_space(0))) void *";
/// Tests that, and lets go of the lock meanwhile.
bool rawPointersWork(Device &device);

/// Writes the time in nanoseconds, if the driver has a `readTime`.
Marker enqueueStampKernel(Device &device, cl_command_queue queue, volatile uint64_t *to);

/// It takes addresses, so it serves only that memory model.
void enqueueCopyKernel(Device &device, cl_command_queue queue, char *to, const char *from,
                       size_t size);

/// In bytes, from the start of a buffer. With a null buffer, `offset` is an address.
struct Rows {
  size_t offset, pitch, width, height;
};
void enqueueFillKernel(Device &device, cl_command_queue queue, cl_mem buffer, Rows rows,
                       uint32_t pattern);
/// Fills one row in the quickest way. It needs no kernels but those that `openMemory` has loaded.
void enqueueFill(Device &device, cl_command_queue queue, cl_mem buffer, size_t offset, size_t size,
                 uint32_t pattern);

/// Stores those bytes of the first half of `nowAndBefore` that differ from the second half's.
void patchNow(Device &device, cl_mem buffer, size_t offset, std::string &nowAndBefore);

/// Brings `before` up to `now`, and gives a byte for each `run` of them: 1 if it had changed, else
/// 0. `flags` has room for those.
std::string compareNow(Device &device, cl_mem now, cl_mem before, size_t size, size_t run,
                       cl_mem flags);

} // namespace cuport::shim
