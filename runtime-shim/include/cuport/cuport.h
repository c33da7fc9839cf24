// What a port's host code calls: CUDA's basic operations under their OpenCL names, and launches.
#pragma once

#include "../driver_types.h"
#include "table.h"

namespace cuport {

/// cudaMalloc. The pointer is a device address, so arithmetic on it works.
cudaError_t createBuffer(void **pointer, size_t size);
template <class T> cudaError_t createBuffer(T **pointer, size_t size) {
  return createBuffer((void **)pointer, size);
}
/// cudaFree.
cudaError_t releaseBuffer(void *pointer);
/// cudaMemcpy from host to device, from device to host, and within the device.
cudaError_t writeBuffer(void *to, const void *from, size_t size);
cudaError_t readBuffer(void *to, const void *from, size_t size);
cudaError_t copyBuffer(void *to, const void *from, size_t size);
/// cudaMemcpy, where the direction is known only at run time.
cudaError_t copy(void *to, const void *from, size_t size, cudaMemcpyKind kind);
/// cudaMemset.
cudaError_t fillBuffer(void *pointer, int byte, size_t size);
/// cudaDeviceSynchronize.
cudaError_t finish();

/// `kernel<<<grid, block>>>(a)` is `(configure(grid, block), kernel(a))`.
void configure(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = nullptr,
               const char *file = __builtin_FILE(), int line = __builtin_LINE());

/// Whether the current device runs kernels with NVIDIA's own instructions.
bool runsPtx();

/// The host's body for a `__device__` function, which only kernels may call.
[[noreturn]] void deviceOnly();

namespace detail {
void launch(const void *stub, const void *const *arguments);

// GCC would keep `restrict` in the function's type.
template <class T> struct Plain {
  typedef T Type;
};
template <class T> struct Plain<T *__restrict__> {
  typedef T *Type;
};

template <class... Parameters> struct Stub {
  typedef void (*Pointer)(typename Plain<Parameters>::Type...);
};

template <class T> struct Argument {
  const T &value;
  const void *bytes() const { return (const void *)__builtin_addressof(value); }
};
template <class T> struct Argument<T &> {
  Argument(T &value) : address(__builtin_addressof(value)) {}
  const void *bytes() const { return (const void *)&address; }
  T *address;
};

template <class... Arguments> void launchWith(const void *stub, const Arguments &...arguments) {
  const void *bytes[] = {arguments.bytes()..., nullptr};
  launch(stub, bytes);
}

void usePerThreadStreams();
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
__attribute__((constructor(101))) static void chooseDefaultStream() { usePerThreadStreams(); }
#endif
} // namespace detail

/// The body of a kernel's stub: `void add(int *a, int n) { cuport::launch(add, a, n); }`. A kernel
/// that takes a reference must spell its parameter types: `launch<int &>(bump, counter)`.
template <class... Parameters>
void launch(typename detail::Stub<Parameters...>::Pointer stub, const Parameters &...arguments) {
  detail::launchWith((const void *)stub, detail::Argument<Parameters>{arguments}...);
}

} // namespace cuport
