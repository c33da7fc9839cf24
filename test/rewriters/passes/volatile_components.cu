// A volatile load of one component of a vector reads that component alone.
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %cuport translate --emit cl %s | grep -v '^//' | FileCheck %s
// CHECK: out[{{.*}}] = ((__global volatile int4_fields *)quads)[
#include "../Inputs/per_thread.h"

__global__ void third(volatile int4 *quads, int *out) {
  quads[threadIdx.x].z = 3 * threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = quads[threads - 1 - threadIdx.x].z;
}

int main() {
  int4 *quads;
  cudaMalloc(&quads, threads * sizeof(int4));
  cudaMalloc(&out, threads * sizeof(int));
  third<<<1, threads>>>(quads, out);
  check("third", [](int i) { return 3 * (threads - 1 - i); });
  return wrong;
}
