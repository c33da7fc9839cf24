// Asynchronous copies to shared memory. Here each copy is done at once, so no wait is needed.
#pragma once

#include <cuda_runtime.h>

#include <string.h>

inline __device__ void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                               size_t zeros = 0) {
  memcpy(to, from, bytes - zeros);
  memset((char *)to + bytes - zeros, 0, zeros);
}

inline __device__ void __pipeline_commit() {}
inline __device__ void __pipeline_wait_prior(size_t) {}
