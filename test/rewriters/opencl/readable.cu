// The port keeps the user's names, comments, constants, literals and layout.
// RUN: split-file %s %t
// RUN: %cuport translate %t/kernel.cu --emit=cl | diff %t/kernel.cl -

//--- kernel.cu
// A licence stays on top.
#include <cuda_runtime.h>

#define TILE 256 // threads in a block
#define PADDED (TILE + 1)
constexpr float kGain = 0.5f;
typedef float real;
enum Mode { Plain, Scaled = 4 };

/* One cell,
   as the host has it. */
struct Cell {
  real value; // never negative
  Mode mode;
};

__device__ real scale(real x, // not yet scaled
                      int step = 0x10) { return (x * kGain) + step; }

// Sums each block's slice of `in`.
template <typename T>
__global__ void blockSum(const T *__restrict__ in, Cell *out, int n) {
  __shared__ T part[PADDED];
  int i = blockIdx.x * blockDim.x + threadIdx.x, last = n - 1;
  part[threadIdx.x] = i < n ? in[i] : 0; // pad the tail
  __syncthreads();

  // Only the first thread adds.
  if (threadIdx.x == 0) {
    T sum = 0; // so far
#pragma unroll 4
    for (int j = 0; j < TILE; j++)
      sum += part[j];
    out[blockIdx.x].value = out->mode == Scaled ? scale(sum) : sqrtf(sum);
  } else if (i == last)
    return;
}
template __global__ void blockSum<float>(const float *, Cell *, int);
//--- kernel.cl
// A licence stays on top.

// In CUDA, pointers of different types may share a buffer.
#ifndef CUPORT_PTX
typedef float __attribute__((may_alias)) cuport_any_float;
#define float cuport_any_float
#endif

#if defined(CUPORT_POCL) && CUPORT_POCL < 7
// This PoCL lets LLVM split a loop at its own barrier.
void cuport_barrier(void) __asm__("pocl.barrier") __attribute__((convergent, noduplicate));
#undef barrier
#define barrier(flags) cuport_barrier()
#endif

#define TILE 256  // threads in a block
#define PADDED (TILE + 1)
#define kGain 0.5f

enum {
  Scaled = 4,
};

typedef float real;
typedef int Mode;

/* One cell,
   as the host has it. */
typedef struct {
  real value;  // never negative
  Mode mode;
} Cell;

static real scale(
    real x,  // not yet scaled
    int step_) {
  return (x * kGain) + step_;
}

// Sums each block's slice of `in`.
__kernel void blockSum_float(__global const float *restrict in, __global Cell *out, int n) {
  __local float part[PADDED] __attribute__((aligned(16)));
  int i = get_global_id(0), last = n - 1;
  part[get_local_id(0)] = i < n ? in[i] : 0;  // pad the tail
  barrier(CLK_LOCAL_MEM_FENCE);

  // Only the first thread adds.
  if (get_local_id(0) == 0) {
    float sum = 0;  // so far
    #pragma unroll 4
    for (int j = 0; j < TILE; j++)
      sum += part[j];
    out[get_group_id(0)].value = out->mode == Scaled ? scale(sum, 0x10) : sqrt(sum);
  } else if (i == last)
    return;
}
