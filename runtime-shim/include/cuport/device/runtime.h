// The index variables, and the parts of the C library that kernels may call.
#pragma once

#include <cuport/device/builtin.h>

#include <stddef.h>
#include <time.h>

constexpr int warpSize = 32;

#ifdef __CUDA__

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

// The translator knows these by name.
extern "C" {
__device__ int printf(const char *, ...);
__device__ void *memcpy(void *, const void *, size_t);
__device__ void *memset(void *, int, size_t);
}

#include <cuport/device/c_library.def>

#else

extern const uint3 threadIdx CUPORT_WEAK, blockIdx CUPORT_WEAK;
extern const dim3 blockDim CUPORT_WEAK, gridDim CUPORT_WEAK;

#endif

#include <cuport/device/runtime.def>

// A kernel starts only once the one before it in its stream has ended, so these have nothing to do.
inline __device__ void cudaGridDependencySynchronize() {}
inline __device__ void cudaTriggerProgrammaticLaunchCompletion() {}
