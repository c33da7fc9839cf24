// What a workload uses to make inputs and to report times and results to run.py.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include <cuda_runtime.h>

namespace bench {

/// `full` for a measurement, `quick` to see on a CPU that the workload runs.
inline int size(int full, int quick) { return std::getenv("BENCH_QUICK") ? quick : full; }

inline void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

/// 32 well-mixed bits that depend only on `index`.
inline uint32_t noise(uint32_t index) {
  uint64_t bits = (index + 1ULL) * 0x9e3779b97f4a7c15;
  return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9 >> 32;
}

/// From 0 up to 1.
inline float uniform(uint32_t index) { return float(noise(index) >> 8) / (1 << 24); }

template <class T> T *zeros(size_t count) {
  T *device = nullptr;
  check(cudaMalloc(&device, count * sizeof(T)));
  check(cudaMemset(device, 0, count * sizeof(T)));
  return device;
}

/// A device array whose element `i` is `make(i)`.
template <class T, class Make> T *array(size_t count, Make make) {
  std::vector<T> host(count);
  for (size_t i = 0; i < count; i++)
    host[i] = make(i);
  T *device = zeros<T>(count);
  check(cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

/// Reports the median of several batches, after one that warms up. `batch` returns milliseconds.
template <class Batch> void report(const char *name, int repeats, Batch batch) {
  repeats = size(repeats, 1);
  batch(repeats);
  std::vector<double> times(size(5, 1));
  for (double &time : times)
    time = batch(repeats) / repeats;
  check(cudaGetLastError());
  std::sort(times.begin(), times.end());
  std::printf("time\t%s\t%.9g\n", name, times[times.size() / 2]);
}

/// Times `work` on the device, between two events.
template <class Work> void deviceTime(const char *name, int repeats, Work work) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  report(name, repeats, [&](int count) {
    check(cudaEventRecord(start));
    for (int i = 0; i < count; i++)
      work();
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    return milliseconds;
  });
}

/// Times `work` on the host, until the device is idle again.
template <class Work> void hostTime(const char *name, int repeats, Work work) {
  report(name, repeats, [&](int count) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < count; i++)
      work();
    check(cudaDeviceSynchronize());
    auto elapsed = std::chrono::steady_clock::now() - start;
    return std::chrono::duration<double, std::milli>(elapsed).count();
  });
}

/// Reports a device array, which both builds must agree on: in every bit if `tolerance` is 0, else
/// in the sums over 1,024 slices, to within that share of the largest sum.
template <class T> void result(const T *device, size_t count, double tolerance = 0) {
  std::vector<T> host(count);
  check(cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDefault));
  uint64_t hash = 0;
  std::vector<double> sums(tolerance > 0 ? 1024 : 1);
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    std::memcpy(&bits, &host[i], sizeof(T));
    hash = (hash ^ hash >> 32 ^ bits) * 0x9e3779b97f4a7c15;
    sums[i & (sums.size() - 1)] += double(host[i]);
  }
  std::printf("result\t%016llx\t%g", static_cast<unsigned long long>(hash), tolerance);
  for (double sum : sums)
    std::printf("\t%.17g", sum);
  std::printf("\n");
}

} // namespace bench
