// Device memory, and waiting for the device.
#pragma once

#include "../driver_types.h"

namespace cuport {

/// The pointer stands for the buffer, and arithmetic on it gives a place in the buffer.
cudaError_t createBuffer(void **__pointer, size_t __size);
template <class _Tp> cudaError_t createBuffer(_Tp **__pointer, size_t __size) {
  return createBuffer((void **)__pointer, __size);
}
cudaError_t releaseBuffer(void *__pointer);
/// Waits for all the work of the device.
cudaError_t finish();

/// The host's body for a function that only kernels may call.
[[__noreturn__]] void deviceOnly();

// These use the default queue.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
inline namespace __per_thread {
#endif
/// Copies from host to device, from device to host, and within the device.
cudaError_t writeBuffer(void *__to, const void *__from, size_t __size);
cudaError_t readBuffer(void *__to, const void *__from, size_t __size);
cudaError_t copyBuffer(void *__to, const void *__from, size_t __size);
cudaError_t copy(void *__to, const void *__from, size_t __size, cudaMemcpyKind __kind);
cudaError_t fillBuffer(void *__pointer, int __byte, size_t __size);
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
} // namespace __per_thread
#endif

} // namespace cuport
