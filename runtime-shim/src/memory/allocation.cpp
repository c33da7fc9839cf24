// The kinds of storage that the memory models choose from.
#include "allocation.h"

#include "host_pages.h"
#include "service.h"

#include <algorithm>

namespace cuport::shim {
namespace {

constexpr size_t cudaAlignment = 256;

} // namespace

std::shared_ptr<void> allocateSvm(Device &device, cl_svm_mem_flags granularity, size_t bytes) {
  cl_context context = device.context.get();
  void *memory =
      clSVMAlloc(context, CL_MEM_READ_WRITE | granularity | device.driver.unlimitedSize, bytes, 0);
  if (traced("clSVMAlloc", memory ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE))
    return nullptr;
  return {memory, [context](void *freed) {
            clSVMFree(context, freed);
            traced("clSVMFree", CL_SUCCESS);
          }};
}

Allocation::~Allocation() {
  model->mirrored.erase(this);
  model->onHost.erase(this);
  mirror = nullptr;
  if (isCounted) {
    model->allocatedBytes -= size;
    model->releasing(*this);
  }
  storage = nullptr;
  svm = nullptr;
}

void Allocation::createStorage() {
  // Asked for more, a driver might move buffers out of the way, and change their addresses.
  require(size <= model->freeBytes(), cudaErrorMemoryAllocation);
  if (size + model->snapshotBytes > model->freeBytes())
    for (Allocation *other : model->mirrored)
      other->mirror->dropSnapshot();
  model->createStorage(*this);
  model->allocatedBytes += size;
  isCounted = true;
}

void Allocation::createWithMargins(size_t step,
                                   const std::function<std::shared_ptr<void>(size_t)> &allocate) {
  // CUDA forgives a small overrun, and programs rely on it. The margin also keeps an argument that
  // points just before the memory inside what the driver knows, and out of any other allocation.
  const Hardware &hardware = device->hardware;
  size_t margin = step > 1 ? 2 * step : 8 * cudaAlignment;
  require(size <= hardware.memorySize, cudaErrorMemoryAllocation);
  if (step == 1 && size + 2 * margin > hardware.largestAllocation)
    margin = 0;
  svm = allocate(roundUp(size, step) + 2 * margin);
  if (!svm && size > hardware.largestAllocation)
    fail(cudaErrorMemoryAllocation, "the driver refuses one allocation of more than " +
                                        std::to_string(hardware.largestAllocation) + " bytes");
  require(svm != nullptr, cudaErrorMemoryAllocation);
  address = static_cast<char *>(svm.get());
  if (margin)
    address += margin - reinterpret_cast<uintptr_t>(address) % std::max(step, cudaAlignment);
}

void Allocation::createSvm(cl_svm_mem_flags granularity) {
  createWithMargins(1, [&](size_t bytes) { return allocateSvm(*device, granularity, bytes); });
}

void Allocation::createPinned() {
  require(size < firstMadeUpAddress, cudaErrorMemoryAllocation);
  // A mirror has a margin, as SVM has, and pages of its own to watch.
  size_t step = model->pointers == Pointers::Offsets ? pageSize() : 1;
  size_t padded = roundUp(size, step) + 2 * (step - 1);
  pinned = takePinnedPages(*device, padded);
  host =
      reinterpret_cast<char *>(roundUp(reinterpret_cast<uintptr_t>(pinned.get()) + step - 1, step));
}

void Allocation::createMirror(bool ownsPages) {
  loadServiceKernels(*device);
  mirror = std::make_unique<Mirror>(*this, ownsPages);
}

cl_mem Allocation::buffer() {
  if (storage)
    return storage.get();
  auto partOf = [&](cl_mem whole, size_t offset) {
    const cl_buffer_region region = {offset, size};
    return CL_CREATE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  if (block) {
    storage.reset(partOf(block, blockOffset));
    return storage.get();
  }
  // The specification has a buffer start where its SVM does, and Intel's GPUs take it that it does.
  char *first =
      svm && !device->driver.wrapsInnerPointers ? static_cast<char *>(svm.get()) : address;
  const size_t offset = address - first;
  Owned<cl_mem> whole(
      CL_CREATE(clCreateBuffer, device->context.get(),
                CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR | device->driver.unlimitedSize,
                offset + size, first));
  storage.reset(offset ? partOf(whole.get(), offset) : whole.release());
  return storage.get();
}

size_t Allocation::offsetOf(const void *pointer) const {
  auto at = reinterpret_cast<uintptr_t>(pointer);
  size_t fromHost = at - reinterpret_cast<uintptr_t>(host);
  size_t fromDevice = at - reinterpret_cast<uintptr_t>(address);
  auto distance = [&](size_t offset) {
    return offset < size ? 0 : std::min(offset - size + 1, -offset);
  };
  return host && (!address || distance(fromHost) <= distance(fromDevice)) ? fromHost : fromDevice;
}

void writeNow(Allocation &allocation, const void *bytes, size_t size, size_t clearFrom,
              size_t clearSize) {
  Device &device = *allocation.device;
  cl_command_queue queue = device.serviceQueue();
  if (size)
    CL(clEnqueueWriteBuffer, queue, allocation.buffer(), CL_TRUE, 0, size, bytes, 0, nullptr,
       nullptr);
  try {
    if (clearSize)
      enqueueFill(device, queue, allocation.buffer(), clearFrom, clearSize, 0);
    device.checkWait("clFinish", CL_TRY(clFinish, queue));
  } catch (const Error &) {
    // The caller frees the memory, which a queued fill may still write.
    CL_TRY(clFinish, queue);
    throw;
  }
}

} // namespace cuport::shim
