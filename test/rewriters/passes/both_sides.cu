// Threads that would meet across the two sides of an `if` fail the launch, and do not go on with
// wrong values. Taking one side all together is fine.
// RUN: %cuport-nvcc %s -o %t
// RUN: %t block 64 | FileCheck %s --check-prefix=FINE
// RUN: %t warp 32 | FileCheck %s --check-prefix=FINE
// RUN: %t block 32 2>&1 | FileCheck %s --check-prefix=BLOCK
// RUN: env CUPORT_WARPS=portable %t warp 16 2>&1 | FileCheck %s --check-prefix=WARP
// FINE: cudaSuccess 1
// BLOCK: threads of one block wait at barriers on both sides of an 'if'; move the barrier out
// WARP: lanes of one warp wait for each other on both sides of an 'if'; move the warp operation
#include <cstdio>

__global__ void block(int *out, int split) {
  if (threadIdx.x < split) {
    __syncthreads();
    out[threadIdx.x] = 1;
  } else {
    out[threadIdx.x] = 2;
    __syncthreads();
  }
}

__global__ void warp(int *out, int split) {
  int t = threadIdx.x;
  if (t < split)
    out[t] = __shfl_xor_sync(~0u, t, 1);
  else
    out[t] = -__shfl_xor_sync(0xffffffff, t, 1);
}

int main(int, char **argv) {
  int *out, first = 0;
  cudaMalloc(&out, 64 * sizeof(int));
  (argv[1][0] == 'b' ? block : warp)<<<1, 64>>>(out, atoi(argv[2]));
  cudaError_t error = cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("%s %d\n", cudaGetErrorName(error), first);
}
