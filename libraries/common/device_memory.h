// Device memory that a library's handle owns.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <vector>

namespace cuport::libraries {

struct FreeOnDevice {
  void operator()(void *memory) const { cudaFree(memory); }
};
using DeviceMemory = std::unique_ptr<void, FreeOnDevice>;

/// Null if there is no room.
inline DeviceMemory allocateOnDevice(size_t bytes) {
  void *memory = nullptr;
  return DeviceMemory(cudaMalloc(&memory, bytes) == cudaSuccess ? memory : nullptr);
}

/// A copy of a table, or null. It goes through a stream of its own, so that it neither waits for
/// the program's work nor joins a graph that is being captured.
template <class T> DeviceMemory uploadTable(const std::vector<T> &table) {
  size_t bytes = table.size() * sizeof(T);
  DeviceMemory copy = allocateOnDevice(bytes);
  cudaStream_t stream = nullptr;
  if (!copy || cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess)
    return nullptr;
  cudaError_t status =
      cudaMemcpyAsync(copy.get(), table.data(), bytes, cudaMemcpyHostToDevice, stream);
  if (status == cudaSuccess)
    status = cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  return status == cudaSuccess ? std::move(copy) : nullptr;
}

} // namespace cuport::libraries
