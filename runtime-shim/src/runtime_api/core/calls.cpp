// The core's calls: the OpenCL names that ports use, and CUDA's names on top of them.
#include "user_memory.h"

#include <cuport/cuport.h>

#include <cstdio>
#include <cstdlib>

using namespace cuport::shim;

namespace cuport {

cudaError_t createBuffer(void **pointer, size_t size) {
  return api("cudaMalloc", [&] {
    out(pointer) = nullptr;
    *pointer = allocateForUser(*currentDevice(), size);
  });
}

cudaError_t releaseBuffer(void *pointer) {
  return api("cudaFree", [&] {
    currentDevice();
    if (!pointer)
      return;
    AllocationRef allocation = findAllocation(pointer);
    require(allocation && (allocation->kind == Allocation::Kind::Device ||
                           allocation->kind == Allocation::Kind::Managed));
    releaseForUser(allocation, pointer);
  });
}

cudaError_t copy(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return api("cudaMemcpy",
             [&] { submit(*streamOf(nullptr), Copy{to, from, {size}, kind}, Blocking::Yes); });
}

cudaError_t writeBuffer(void *to, const void *from, size_t size) {
  return copy(to, from, size, cudaMemcpyHostToDevice);
}

cudaError_t readBuffer(void *to, const void *from, size_t size) {
  return copy(to, from, size, cudaMemcpyDeviceToHost);
}

cudaError_t copyBuffer(void *to, const void *from, size_t size) {
  return copy(to, from, size, cudaMemcpyDeviceToDevice);
}

cudaError_t fillBuffer(void *pointer, int byte, size_t size) {
  return api("cudaMemset", [&] {
    submit(*streamOf(nullptr), Fill{pointer, {size}, repeatByte(byte)}, Blocking::Yes);
  });
}

cudaError_t finish() {
  return api("cudaDeviceSynchronize", [] { synchronize(*currentDevice()); });
}

bool runsPtx() {
  bool answer = false;
  api(__func__, [&] { answer = currentDevice()->hardware.warpTier == WarpTier::Ptx; });
  return answer;
}

void deviceOnly() {
  std::fputs("cuport: host code called a __device__ function\n", stderr);
  std::abort();
}

} // namespace cuport

cudaError_t cudaMalloc(void **pointer, size_t size) { return cuport::createBuffer(pointer, size); }
cudaError_t cudaFree(void *pointer) { return cuport::releaseBuffer(pointer); }
cudaError_t cudaDeviceSynchronize() { return cuport::finish(); }
cudaError_t cudaThreadSynchronize() { return cuport::finish(); }

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return cuport::copy(to, from, size, kind);
}

cudaError_t cudaMemset(void *pointer, int byte, size_t size) {
  return cuport::fillBuffer(pointer, byte, size);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return api(__func__, [&] { submit(*streamOf(stream), Copy{to, from, {size}, kind}); });
}

cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size, cudaStream_t stream) {
  return api(__func__, [&] { submit(*streamOf(stream), Fill{pointer, {size}, repeatByte(byte)}); });
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size) {
  return api(__func__, [&] {
    synchronize(*deviceAt(toDevice));
    synchronize(*deviceAt(fromDevice));
    submit(*streamOf(nullptr), Copy{to, from, {size}, cudaMemcpyDeviceToDevice}, Blocking::Yes);
  });
}

cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream) {
  return api(__func__, [&] {
    hardwareOf(toDevice);
    hardwareOf(fromDevice);
    submit(*streamOf(stream), Copy{to, from, {size}, cudaMemcpyDeviceToDevice});
  });
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  return api(__func__, [&] {
    std::shared_ptr<Device> device = currentDevice();
    if (available)
      *available = memoryOf(*device)->freeBytes();
    if (total)
      *total = device->hardware.memorySize;
  });
}

cudaError_t cudaGetDeviceCount(int *count) {
  return api(__func__, [&] {
    out(count) = 0;
    *count = deviceCount();
  });
}

cudaError_t cudaGetDevice(int *device) {
  return api(__func__, [&] {
    hardwareOf(currentDeviceNumber());
    out(device) = currentDeviceNumber();
  });
}

cudaError_t cudaSetDevice(int device) {
  return api(__func__, [&] { setCurrentDevice(device); });
}

cudaError_t cudaDeviceReset() {
  return api(__func__, [] { resetDevice(currentDeviceNumber()); });
}
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
