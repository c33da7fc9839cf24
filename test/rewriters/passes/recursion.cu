// Recursion has a bounded stack. Overflowing it fails the launch, and a flag raises the bound.
// RUN: %cuport run %s -- 100 | FileCheck %s --check-prefix=SHALLOW
// RUN: %cuport run %s -- 2000 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: %cuport run %s --device-stack-size=49152 -- 2000 | FileCheck %s --check-prefix=DEEP
// SHALLOW: cudaSuccess 5050
// OVERFLOW-DAG: stack overflow in the recursion of sum; raise it with --device-stack-size
// OVERFLOW-DAG: cudaErrorLaunchFailure
// DEEP: cudaSuccess 2001000
#include <cstdio>

__device__ int sum(int n) { return n ? n + sum(n - 1) : 0; }
// Across a barrier, a CPU keeps the stacks of a whole block at once.
__global__ void run(int *out, int n) {
  int first = sum(threadIdx.x % 2);
  __syncthreads();
  if (threadIdx.x == 0)
    *out = first + sum(n);
}

int main(int, char **argv) {
  int *out, host = 0;
  cudaMalloc(&out, sizeof host);
  run<<<1, 1024>>>(out, atoi(argv[1]));
  cudaError_t error = cudaMemcpy(&host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s %d\n", cudaGetErrorName(error), host);
}
