// Inlining copies a barrier, so lanes that came to one instruction under CUDA may come to two. Only
// a kernel in which they cannot gets the barrier that takes a warp for whole.
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %cuport-nvcc -ptx %s -o %t.image
// RUN: grep -aE '^__kernel|^ +cuport_syncthreads' %t.image | FileCheck %s
// RUN: %cuport translate --emit cl %s | grep -v '^//' | not grep cuport_syncthreads_aligned
#include "../Inputs/per_thread.h"

#include <initializer_list>

__device__ __noinline__ void meet() { __syncthreads(); }

// CHECK-LABEL: void together(
// CHECK-NEXT: cuport_syncthreads_aligned(
// CHECK-NOT: _aligned
__global__ void together(int *out, volatile int *ready) {
  __shared__ int s[threads];
  while (*ready == 0)
    ;
  s[threadIdx.x] = threadIdx.x;
  meet();
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void branches(int *out) {
  __shared__ int s[threads];
  if (threadIdx.x & 1) {
    s[threadIdx.x] = threadIdx.x;
    meet();
    out[threadIdx.x] = s[threadIdx.x - 1];
    return;
  }
  s[threadIdx.x] = threadIdx.x;
  meet();
  out[threadIdx.x] = s[threadIdx.x + 1];
}

__device__ void meetIfEven() {
  if (threadIdx.x & 1)
    return;
  meet();
}

__device__ void meetIfOdd() {
  if (~threadIdx.x & 1)
    return;
  meet();
}

__global__ void returns(int *out) {
  __shared__ int s[threads];
  s[threadIdx.x] = threadIdx.x;
  meetIfEven();
  meetIfOdd();
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void skips(int *out) {
  __shared__ int s[threads];
  s[threadIdx.x] = threadIdx.x;
  for (int round = 0; round < 2; round++) {
    if (threadIdx.x % 2 != round)
      continue;
    meet();
  }
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

int main() {
  cudaMalloc(&out, (threads + 1) * sizeof(int));
  auto neighbour = [](int i) { return i ^ 1; };
  cudaMemset(out, 1, (threads + 1) * sizeof(int));
  together<<<1, threads>>>(out, out + threads);
  check("together", neighbour);
  for (auto kernel : {branches, returns, skips}) {
    cudaMemset(out, 1, threads * sizeof(int));
    kernel<<<1, threads>>>(out);
    check("apart", neighbour);
  }
  return wrong;
}
