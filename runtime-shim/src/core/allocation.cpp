// The storage behind an allocation, in each memory model.
#include "memory.h"

#include "spares.h"

namespace cuport::shim {
namespace {

constexpr size_t cudaAlignment = 256;

/// Far from the host's addresses, and from each other: see `findNearestAllocation`.
char *makeUpAddress(size_t size) {
  constexpr uintptr_t gap = uintptr_t(1) << 33;
  static uintptr_t next = firstMadeUpAddress;
  return reinterpret_cast<char *>(std::exchange(next, next + roundUp(size, gap) + gap));
}

} // namespace

Allocation::~Allocation() {
  if (guard)
    guard(*this, false);
  device->migrating.erase(this);
  device->allocatedBytes -= countedBytes;
  if (countedBytes && device->memoryModel == MemoryModel::Addresses)
    spareBuffer(*device, size, {std::move(storage), address});
  storage = nullptr;
  if (svm) {
    clSVMFree(device->context.get(), svm);
    traced("clSVMFree", CL_SUCCESS);
  }
  if (mapping && device->serviceStream)
    CL_TRY(clEnqueueUnmapMemObject, device->serviceStream->rawQueue(), pinned.get(), mapping, 0,
           nullptr, nullptr);
  if (pinned && device->serviceStream)
    CL_TRY(clFlush, device->serviceStream->rawQueue());
}

void Allocation::createSvm(cl_svm_mem_flags granularity, size_t step) {
  // A GPU forgives a small overrun, and programs rely on it. On a CPU it would hit the heap.
  const Hardware &hardware = device->hardware;
  size_t margin = hardware.reachesHostMemory ? 8 * cudaAlignment : 0;
  require(size <= hardware.memorySize, cudaErrorMemoryAllocation);
  if (size + 2 * margin > hardware.largestAllocation)
    margin = 0;
  svm = clSVMAlloc(device->context.get(), CL_MEM_READ_WRITE | granularity,
                   roundUp(size, step) + 2 * margin, 0);
  traced("clSVMAlloc", svm ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE);
  if (!svm && size > hardware.largestAllocation)
    fail(cudaErrorMemoryAllocation, "the driver refuses one allocation of more than " +
                                        std::to_string(hardware.largestAllocation) + " bytes");
  require(svm, cudaErrorMemoryAllocation);
  address = static_cast<char *>(svm);
  if (margin)
    address += margin - reinterpret_cast<uintptr_t>(svm) % cudaAlignment;
}

void Allocation::createStorage() {
  // Asked for more, a driver might move buffers out of the way, and change their addresses.
  require(size <= device->capacity() - device->allocatedBytes, cudaErrorMemoryAllocation);
  switch (device->memoryModel) {
  case MemoryModel::Addresses: {
    AddressedBuffer taken = takeBuffer(*device, size);
    storage = std::move(taken.buffer);
    address = taken.address;
    break;
  }
  case MemoryModel::Svm:
    createSvm(0);
    break;
  case MemoryModel::Offsets:
    storage = createPlainBuffer(*device, size, 0);
    address = makeUpAddress(size);
    break;
  }
  device->allocatedBytes += countedBytes = size;
}

void Allocation::createPinned(size_t step) {
  require(size < firstMadeUpAddress, cudaErrorMemoryAllocation);
  size_t padded = roundUp(size, step) + step - 1;
  pinned = createPlainBuffer(*device, padded, CL_MEM_ALLOC_HOST_PTR);
  mapping = CL_CREATE(clEnqueueMapBuffer, device->serviceStream->begin(), pinned.get(), CL_TRUE,
                      CL_MAP_WRITE_INVALIDATE_REGION, 0, padded, 0, nullptr, nullptr);
  host = reinterpret_cast<char *>(roundUp(reinterpret_cast<uintptr_t>(mapping), step));
}

cl_mem Allocation::buffer() {
  if (!storage)
    storage.reset(CL_CREATE(clCreateBuffer, device->context.get(),
                            CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, size, address));
  return storage.get();
}

size_t Allocation::offsetOf(const void *pointer) const {
  auto at = reinterpret_cast<uintptr_t>(pointer);
  size_t fromHost = at - reinterpret_cast<uintptr_t>(host);
  return host && fromHost <= size ? fromHost : at - reinterpret_cast<uintptr_t>(address);
}

} // namespace cuport::shim
