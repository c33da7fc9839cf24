// Device memory that the library allocates for itself.
#pragma once

#include "operands.h"
#include "status.h"

#include <algorithm>
#include <vector>

namespace cuport::sparse {

/// Lives for one routine. It is allocated and freed in stream order, so the host does not wait.
template <class T> class Temporary {
public:
  Temporary(cudaStream_t stream, Index count) : stream(stream) {
    check(cudaMallocAsync(&data, std::max<Index>(count, 1) * sizeof(T), stream));
  }
  Temporary(const Temporary &) = delete;
  Temporary &operator=(const Temporary &) = delete;
  ~Temporary() { cudaFreeAsync(data, stream); }

  operator T *() const { return data; }

private:
  cudaStream_t stream;
  T *data = nullptr;
};

/// Lives as long as the plan that holds it.
template <class T> class DeviceArray {
public:
  DeviceArray() = default;
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(data); }

  /// Keeps the memory if it is large enough, but not its contents.
  T *resize(Index count) {
    if (count > capacity) {
      capacity = 0;
      check(cudaFree(std::exchange(data, nullptr)));
      check(cudaMalloc(&data, count * sizeof(T)));
      capacity = count;
    }
    return data;
  }

  void upload(cudaStream_t stream, const std::vector<T> &host) {
    check(cudaMemcpyAsync(resize(host.size()), host.data(), host.size() * sizeof(T),
                          cudaMemcpyHostToDevice, stream));
    check(cudaStreamSynchronize(stream));
  }

  operator T *() const { return data; }

private:
  T *data = nullptr;
  Index capacity = 0;
};

/// Waits for the stream.
template <class T> std::vector<T> download(cudaStream_t stream, const T *device, Index count) {
  std::vector<T> host(count);
  check(cudaMemcpyAsync(host.data(), device, count * sizeof(T), cudaMemcpyDefault, stream));
  check(cudaStreamSynchronize(stream));
  return host;
}

inline void copy(cudaStream_t stream, void *to, const void *from, size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

} // namespace cuport::sparse
