// With the largest limit, atomicInc and atomicDec wrap as an unsigned does, and lose no step.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %if intel %{ %on-intel %t | FileCheck %s %}
// CHECK: 253 4294967043 253 4294967043 4

#include <cstdio>

__global__ void count(unsigned *out, unsigned limit) {
  __shared__ unsigned up, down;
  if (threadIdx.x == 0)
    up = out[0] = ~2u, down = out[1] = 3;
  __syncthreads();
  // At each counter, one thread finds the value from which it wraps.
  int wraps = (atomicInc(&out[0], limit) == ~0u) + (atomicDec(&out[1], limit) == 0) +
              (atomicInc(&up, ~0u) == ~0u) + (atomicDec(&down, ~0u) == 0);
  atomicAdd(&out[4], wraps);
  __syncthreads();
  if (threadIdx.x == 0)
    out[2] = up, out[3] = down;
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 5 * sizeof *out);
  out[4] = 0;
  count<<<1, 256>>>(out, ~0u);
  cudaDeviceSynchronize();
  printf("%u %u %u %u %u\n", out[0], out[1], out[2], out[3], out[4]);
}
