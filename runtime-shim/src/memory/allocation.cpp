// The kinds of storage that the memory models choose from.
#include "allocation.h"

#include "service.h"

#include <algorithm>
#include <cstring>

namespace cuport::shim {
namespace {

constexpr size_t cudaAlignment = 256;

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

/// What small allocations are being cut from. Its pieces keep an earlier one alive.
struct SvmBlock {
  std::shared_ptr<void> memory;
  size_t used = 0;
};

std::shared_ptr<void> cutFromBlock(Device &device, size_t bytes) {
  const size_t blockSize = device.driver.svmBlockSize;
  if (bytes > blockSize)
    return allocateSvm(device, 0, bytes);
  auto &block = device.part<SvmBlock>();
  // Programs get away with taking new managed memory for zeros.
  if (block.memory.use_count() == 1)
    std::memset(block.memory.get(), 0, std::exchange(block.used, 0));
  if (!block.memory || bytes > blockSize - block.used)
    block = {allocateSvm(device, 0, blockSize), 0};
  if (!block.memory)
    return nullptr;
  char *piece = static_cast<char *>(block.memory.get()) + block.used;
  block.used += bytes;
  return {block.memory, piece};
}

} // namespace

Allocation::~Allocation() {
  model->mirrored.erase(this);
  mirror = nullptr;
  if (isCounted) {
    model->allocatedBytes -= size;
    model->releasing(*this);
  }
  storage = nullptr;
  svm = nullptr;
  if (mapping) {
    CL_TRY(clEnqueueUnmapMemObject, device->serviceQueue(), pinned.get(), mapping, 0, nullptr,
           nullptr);
    CL_TRY(clFlush, device->serviceQueue());
  }
}

void Allocation::createStorage() {
  // Asked for more, a driver might move buffers out of the way, and change their addresses.
  require(size <= model->freeBytes(), cudaErrorMemoryAllocation);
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

void Allocation::createSvm(cl_svm_mem_flags granularity, size_t step) {
  const bool isCut = device->driver.svmBlockSize && !granularity && step > 1;
  createWithMargins(step, [&](size_t bytes) {
    return isCut ? cutFromBlock(*device, bytes) : allocateSvm(*device, granularity, bytes);
  });
}

void Allocation::createPinned() {
  require(size < firstMadeUpAddress, cudaErrorMemoryAllocation);
  // A mirror has a margin, as SVM has, and pages of its own to watch.
  size_t step = model->pointers == Pointers::Offsets ? pageSize() : 1;
  size_t padded = roundUp(size, step) + 2 * (step - 1);
  pinned = createPlainBuffer(*device, padded, CL_MEM_ALLOC_HOST_PTR);
  mapping = CL_CREATE(clEnqueueMapBuffer, device->serviceQueue(), pinned.get(), CL_TRUE,
                      CL_MAP_WRITE_INVALIDATE_REGION, 0, padded, 0, nullptr, nullptr);
  host = reinterpret_cast<char *>(roundUp(reinterpret_cast<uintptr_t>(mapping) + step - 1, step));
}

void Allocation::createMirror(bool ownsPages) {
  loadServiceKernels(*device);
  mirror = std::make_unique<Mirror>(*this, ownsPages);
}

cl_mem Allocation::buffer() {
  if (storage)
    return storage.get();
  // The specification has a buffer start where its SVM does, and Intel's GPUs take it that it does.
  char *first =
      svm && !device->driver.wrapsInnerPointers ? static_cast<char *>(svm.get()) : address;
  const cl_buffer_region region = {size_t(address - first), size};
  Owned<cl_mem> whole(
      CL_CREATE(clCreateBuffer, device->context.get(),
                CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR | device->driver.unlimitedSize,
                region.origin + size, first));
  storage.reset(region.origin ? CL_CREATE(clCreateSubBuffer, whole.get(), 0,
                                          CL_BUFFER_CREATE_TYPE_REGION, &region)
                              : whole.release());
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
