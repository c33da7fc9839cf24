// Memory that the program allocates and frees.
#include "user_memory.h"

namespace cuport::shim {

void *allocateForUser(Device &device, size_t size) {
  if (size == 0)
    return nullptr;
  dropFinished(device);
  AllocationRef allocation = allocate(device, size, Allocation::Kind::Device);
  announce(*allocation);
  return allocation->address;
}

void releaseForUser(const AllocationRef &allocation, void *pointer) {
  require(pointer == allocation->start());
  Device &device = *allocation->device;
  device.requireWorking();
  finishAll(device);
  settle(device);
  announceRelease(pointer);
  require(findAllocation(pointer) == allocation);
  forget(*allocation);
}

} // namespace cuport::shim
