// Loops that share a counter get one each, unless its value outlives a loop.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %cuport translate %s --emit=cl | grep -v '// CL' | FileCheck %s --check-prefix=CL
#include <cstdio>
#define N 64

// CL-LABEL: __kernel void separate(
// CL-NOT: cuport_any
// CL: for (int i = 0; i < t; i++)
// CL-NEXT: sum += i;
// CL: for (int i = N / 2; i > 0; i /= 2) {
__global__ void separate(int *out) {
  __shared__ int sums[N];
  int i, t = threadIdx.x, sum = 0;
  for (i = 0; i < t; i++)
    sum += i;
  sums[t] = sum;
  for (i = N / 2; i > 0; i /= 2) {
    __syncthreads();
    if (t < i)
      sums[t] += sums[t + i];
  }
  if (t == 0)
    *out = sums[0];
}

__global__ void readAfter(int *out) {
  int i, rounds = 0;
  for (i = 0; i < 3; i++)
    rounds += __syncthreads_count(true);
  for (i = 0; i * i < rounds; i++) {
  }
  *out = i;
}

__global__ void resumed(int *out) {
  int i, sum = 0;
  for (i = 0; i < 3; i++)
    sum += __syncthreads_count(true);
  for (i = i + 1; i < 6; i++)
    sum += i;
  *out = sum;
}

__global__ void nested(int *out) {
  int i, sum = 0;
  for (i = 0; i < 4; i++)
    for (i = 0; i < 5; i++)
      sum += __syncthreads_count(true);
  *out = sum;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  separate<<<1, N>>>(out);
  readAfter<<<1, N>>>(out + 1);
  resumed<<<1, N>>>(out + 2);
  nested<<<1, N>>>(out + 3);
  cudaDeviceSynchronize();
  // 64 choose 3, the root of 3 * 64 rounded up, 3 * 64 + 4 + 5, and 5 * 64.
  // CHECK: 41664 14 201 320
  printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
