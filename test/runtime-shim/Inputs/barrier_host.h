// Runs the kernels of random_barriers.py: under CUDA, or on host threads for the reference.
#pragma once

#include <cstdio>

constexpr unsigned blocks = 2, threads = 64, words = 4 * blocks * threads;
using Kernel = void (*)(unsigned *, unsigned);

#ifdef __CUDACC__

inline void launch(Kernel kernel, unsigned width, unsigned *results, unsigned m) {
  unsigned *out;
  cudaMalloc(&out, words * sizeof *out);
  cudaMemset(out, 0, words * sizeof *out);
  kernel<<<blocks, dim3(width, threads / width)>>>(out, m);
  cudaMemcpy(results, out, words * sizeof *out, cudaMemcpyDeviceToHost);
  cudaFree(out);
}

#else

#include <atomic>
#include <barrier>
#include <optional>
#include <thread>
#include <vector>

#define __global__
#define __device__
#define __shared__ static

inline thread_local struct {
  unsigned x, y;
} threadIdx, blockIdx, blockDim;
inline std::optional<std::barrier<>> block;

inline void __syncthreads() { block->arrive_and_wait(); }

inline int __syncthreads_or(int vote) {
  static std::atomic<int> any;
  any = 0;
  __syncthreads();
  any |= vote != 0;
  __syncthreads();
  int result = any;
  __syncthreads();
  return result;
}

inline void launch(Kernel kernel, unsigned width, unsigned *results, unsigned m) {
  for (unsigned index = 0; index < blocks; index++) {
    block.emplace(threads);
    std::vector<std::jthread> running;
    for (unsigned t = 0; t < threads; t++)
      running.emplace_back([=] {
        threadIdx = {t % width, t / width}, blockIdx.x = index, blockDim.x = width;
        kernel(results, m);
        block->arrive_and_drop();
      });
  }
}

#endif

inline void run(int seed, Kernel kernel, unsigned width) {
  unsigned hash = 0;
  for (unsigned m = 3; m <= 4; m++) {
    unsigned results[words] = {};
    launch(kernel, width, results, m);
    for (unsigned word : results)
      hash = (hash ^ word ^ hash >> 15) * 16777619u;
  }
  printf("%d: %08x\n", seed, hash);
  fflush(stdout);
}
