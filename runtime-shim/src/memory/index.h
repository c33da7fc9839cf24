// The live allocations, and finding the one that a pointer points into.
#pragma once

#include "allocation.h"

namespace cuport::shim {

/// Device memory that `findAllocation` knows.
AllocationRef allocate(Device &device, size_t size, Allocation::Kind kind);
/// The same, for memory that the host can touch too. It may let go of the lock.
AllocationRef allocateShared(Device &device, size_t size, Allocation::Kind kind);
/// Shares the host's own memory with kernels. It may let go of the lock.
AllocationRef registerHostMemory(Device &device, void *host, size_t size);
/// Pinned memory for the shim itself, which `findAllocation` does not know.
AllocationRef allocatePinned(Device &device, size_t size);

void remember(const AllocationRef &allocation);
/// The memory goes with the last reference, so no queued work may still need it.
void forget(Allocation &allocation);

/// The allocation that holds the byte at `pointer`, by its host or its device address.
AllocationRef findAllocation(const void *pointer);
/// The same, for a kernel's argument, which may point outside, as into an array that counts from 1.
AllocationRef findNearestAllocation(const void *pointer);
bool overlapsAllocation(const void *pointer, size_t size);
std::vector<Allocation *> allocationsOf(const Device &device);

/// The address at which kernels find it.
char *deviceAddress(Allocation &allocation);

} // namespace cuport::shim
