// Pinned, registered and managed memory.
#include "../core/user_memory.h"

#include <cuport/api/host_memory.h>

using namespace cuport::shim;

namespace {

using Kind = Allocation::Kind;

void *allocateForHost(Kind kind, size_t size, unsigned flags) {
  std::shared_ptr<Device> device = currentDevice();
  if (size == 0)
    return nullptr;
  AllocationRef allocation = allocateShared(*device, size, kind);
  allocation->flags = flags;
  announce(*allocation);
  return allocation->host;
}

AllocationRef findHostMemory(const void *pointer) {
  currentDevice();
  AllocationRef allocation = findAllocation(pointer);
  require(allocation && allocation->host);
  return allocation;
}

/// The calls that say where managed memory should be are hints, and only check their arguments.
void checkHint(const void *pointer, size_t size, int device) {
  if (device != cudaCpuDeviceId && hardwareOf(device).reachesHostMemory && !findAllocation(pointer))
    return require(pointer);
  AllocationRef allocation = findHostMemory(pointer);
  require(allocation->isManaged() && size <= allocation->size - allocation->offsetOf(pointer));
}

} // namespace

cudaError_t cudaMallocHost(void **pointer, size_t size) {
  return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags) {
  return api(__func__, [&] {
    out(pointer) = nullptr;
    require(!(flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)));
    *pointer = allocateForHost(Kind::Pinned, size, flags);
  });
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags) {
  return api(__func__, [&] {
    out(pointer) = nullptr;
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    *pointer = allocateForHost(Kind::Managed, size, 0);
  });
}

cudaError_t cudaFreeHost(void *pointer) {
  return api(__func__, [&] {
    if (!pointer)
      return;
    AllocationRef allocation = findHostMemory(pointer);
    require(allocation->kind == Kind::Pinned);
    releaseForUser(allocation, pointer);
  });
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) {
  return api(__func__, [&] {
    std::shared_ptr<Device> device = currentDevice();
    require(
        pointer && size && !isMadeUpAddress(pointer) && size < firstMadeUpAddress &&
        !(flags & ~(cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterReadOnly)));
    AllocationRef known = findAllocation(pointer);
    require(!known || known->kind == Kind::Registered);
    AllocationRef allocation = registerHostMemory(*device, pointer, size);
    allocation->flags = flags;
    allocation->isReadOnly = flags & cudaHostRegisterReadOnly;
  });
}

cudaError_t cudaHostUnregister(void *pointer) {
  return api(__func__, [&] {
    require(pointer);
    AllocationRef allocation = findAllocation(pointer);
    require(allocation != nullptr, cudaErrorHostMemoryNotRegistered);
    require(allocation->kind == Kind::Registered);
    releaseForUser(allocation, pointer);
  });
}

cudaError_t cudaHostGetDevicePointer(void **onDevice, void *onHost, unsigned flags) {
  return api(__func__, [&] {
    require(onDevice && flags == 0);
    AllocationRef allocation = findHostMemory(onHost);
    *onDevice = deviceAddress(*allocation) + allocation->offsetOf(onHost);
  });
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer) {
  return api(__func__, [&] { out(flags) = findHostMemory(pointer)->flags | cudaHostAllocMapped; });
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, int device) {
  bool namesDevice =
      advice >= cudaMemAdviseSetPreferredLocation && advice != cudaMemAdviseUnsetPreferredLocation;
  return api(__func__,
             [&] { checkHint(pointer, size, namesDevice ? device : currentDeviceNumber()); });
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                 cudaStream_t stream) {
  return api(__func__, [&] {
    streamOf(stream);
    checkHint(pointer, size, device);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                     unsigned flags) {
  return api(__func__, [&] {
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
            flags == cudaMemAttachSingle);
    checkHint(pointer, size, streamOf(stream)->device->number);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  return api(__func__, [&] {
    currentDevice();
    out(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr,
                       const_cast<void *>(pointer)};
    AllocationRef allocation = findAllocation(pointer);
    if (!allocation)
      return;
    size_t offset = allocation->offsetOf(pointer);
    attributes->type = allocation->isManaged() ? cudaMemoryTypeManaged
                       : allocation->host      ? cudaMemoryTypeHost
                                               : cudaMemoryTypeDevice;
    attributes->device = allocation->device->number;
    attributes->hostPointer = allocation->host ? allocation->host + offset : nullptr;
    attributes->devicePointer = deviceAddress(*allocation) + offset;
  });
}
