// A block that may return before its barrier, and whose threads part ways after it.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %if pocl7 %{ %on-pocl7 %t | FileCheck %s %}
// RUN: %cuport translate %s --emit=cl | grep -v RUN: | not grep 'goto resume'
#include <cassert>
#include <cstdio>

__device__ void mirror(int *out, int last) {
  __shared__ int cells[32];
  cells[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  for (int i = threadIdx.x; i <= last; i += 32)
    out[i] += cells[31 - i];
}

__global__ void returns(int *out, int skips, int last) {
  if (skips)
    return;
  mirror(out, last);
}

__global__ void asserts(int *out, int skips, int last) {
  assert(!skips);
  mirror(out, last);
  if (threadIdx.x > last)
    return;
  out[32 + threadIdx.x] = 0;
}

__global__ void branches(int *out, int skips, int last) {
  if (!skips)
    mirror(out, last);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  for (auto kernel : {returns, asserts, branches}) {
    cudaMemset(out, 0, 64 * sizeof(int));
    kernel<<<1, 32>>>(out, 0, 3);
    cudaDeviceSynchronize();
    int sum = 0;
    for (int i = 0; i < 64; i++)
      sum += out[i];
    // 32 + 31 + 30 + 29
    // CHECK-COUNT-3: {{^}}122{{$}}
    printf("%d\n", sum);
  }
}
