// Ordinary kernels keep their branches and loops. Those that are made resumable say why.
// RUN: %cuport translate %s --emit=cl | grep '^// Resumable\|^__kernel' \
// RUN:   | FileCheck %s --implicit-check-not=Resumable
#include <cassert>
#include <cooperative_groups.h>

__device__ float warpSum(float x) {
  for (int step = 16; step > 0; step /= 2)
    x += __shfl_down_sync(~0u, x, step);
  return x;
}

// CHECK: void blockSum(
__global__ void blockSum(float *data) {
  __shared__ float sums[32];
  float x = warpSum(data[threadIdx.x]);
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = x;
  __syncthreads();
  if (threadIdx.x / 32 == 0)
    data[threadIdx.x] = warpSum(sums[threadIdx.x]);
}

// CHECK: void warpForEachRow(
__global__ void warpForEachRow(float *data, int rows) {
  for (int row = threadIdx.x / 32; row < rows; row += blockDim.x / 32)
    data[row * 32 + threadIdx.x % 32] = warpSum(data[row * 32 + threadIdx.x % 32]);
}

// CHECK: void retriesSwap(
__global__ void retriesSwap(int *product, int factor) {
  int old = *product, assumed;
  do {
    assumed = old;
    old = atomicCAS(product, assumed, assumed * factor);
  } while (assumed != old);
}

// CHECK: void probes(
__global__ void probes(int *keys, int *counts, int key) {
  int slot = key % 64;
  while (atomicCAS(keys + slot, 0, key) != 0)
    slot = (slot + 1) % 64;
  atomicAdd(counts + slot, 1);
}

// CHECK: void takesWork(
__global__ void takesWork(int *next, float *data, int count) {
  for (int item; (item = atomicAdd(next, 1)) < count;)
    data[item] *= 2;
}

// CHECK: void visits(
__global__ void visits(int *seen, const int *edges, int *queue, int *length) {
  for (int edge = 0; edge < edges[0]; edge++)
    if (atomicExch(seen + edges[edge], 1) == 0)
      queue[atomicAdd(length, 1)] = edge;
}

// CHECK: Resumable, since a loop may wait for another thread of the block.
// CHECK-NEXT: void semaphore(
__global__ void semaphore(int *places) {
  int old;
  do
    old = *(volatile int *)places;
  while (old == 0 || atomicCAS(places, old, old - 1) != old);
  atomicAdd(places, 1);
}

// CHECK: Resumable, since a loop may wait for another thread of the block.
// CHECK-NEXT: void sleeps(
__global__ void sleeps(int *flag) {
  while (!*flag)
    __syncwarp();
}

// CHECK: Resumable, since threads that part ways may meet at different calls.
// CHECK-NEXT: void sumsTwice(
__global__ void sumsTwice(float *data) {
  if (threadIdx.x % 2)
    data[threadIdx.x] = warpSum(1);
  data[threadIdx.x] += warpSum(2);
}

// CHECK: Resumable, since PoCL miscompiles some barriers in branches.
// CHECK-NEXT: void optional(
__global__ void optional(int *data, bool waits, int rounds) {
  if (waits)
    for (int i = 0; i < rounds; i++)
      __syncthreads();
  data[threadIdx.x] = 1;
}

// CHECK: void stages(
__global__ void stages(int *data) {
  if (blockDim.x >= 128)
    __syncthreads();
  if (blockIdx.x == 0)
    for (int i = 0; i < 3; i++)
      __syncthreads();
}

// CHECK: void checks(
__global__ void checks(int *data, int count) {
  assert(count > 0);
  cooperative_groups::this_grid().sync();
  data[threadIdx.x] = 1;
}

// CHECK: void strides(
__global__ void strides(const int *in, int *out, int count) {
  int sum = 0;
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    sum += __syncthreads_count(in[i]);
  out[threadIdx.x] = sum;
}
