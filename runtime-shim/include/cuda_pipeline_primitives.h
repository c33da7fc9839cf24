// Asynchronous copies to shared memory. Here each copy is done at once, so no wait is needed.
#pragma once

#include <cuda_runtime.h>

#include <string.h>

inline __device__ void __pipeline_memcpy_async(void *__to, const void *__from, size_t __bytes,
                                               size_t __zeros = 0) {
  memcpy(__to, __from, __bytes - __zeros);
  memset((char *)__to + __bytes - __zeros, 0, __zeros);
}

inline __device__ void __pipeline_commit() {}
inline __device__ void __pipeline_wait_prior(size_t) {}
