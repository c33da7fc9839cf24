// A `break` that the whole block takes becomes a flag, and needs no resumable kernel.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %if pocl7 %{ %on-pocl7 %t | FileCheck %s %}
// RUN: %cuport translate %s --emit=cl | grep -v '// CL' | FileCheck %s --check-prefix=CL
#include <cstdio>

// CL-LABEL: __kernel void rotate_cells(
// CL-NOT: goto
// CL: for (int i = 0; !done && i < rounds; i++) {
// CL: done = i == last;
__global__ void rotate_cells(int *out, int rounds, int last) {
  __shared__ int cells[64], next[64];
  int t = threadIdx.x;
  cells[t] = t;
  __syncthreads();
  for (int i = 0; i < rounds; i++) {
    next[t] = cells[(t + 1) % 64];
    __syncthreads();
    if (i == last)
      break;
    cells[t] = next[t];
    __syncthreads();
  }
  out[t] = cells[t];
}

// Its counter outlives the loop, and must not take another step.
__global__ void count_rounds(int *out, int rounds, int last) {
  int i;
  for (i = 0; i < rounds; i++) {
    __syncthreads();
    if (i == last)
      break;
    __syncthreads();
  }
  out[threadIdx.x] = i;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 128 * sizeof(int));
  for (int last : {0, 3, 9}) {
    rotate_cells<<<1, 64>>>(out, 5, last);
    count_rounds<<<1, 64>>>(out + 64, 5, last);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", out[0], out[63], out[70]);
  }
  // CHECK: 0 63 0
  // CHECK-NEXT: 3 2 3
  // CHECK-NEXT: 5 4 5
}
