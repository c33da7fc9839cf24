// A kernel that follows pointers goes on working once the last managed allocation is freed.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 2 no error
#include <cstdio>

__global__ void stepThrough(int **holder) { ++**holder; }

int main() {
  int *managed, *plain, **holder, result = 0;
  cudaMallocManaged(&managed, sizeof(int));
  cudaMalloc(&plain, sizeof(int));
  cudaMalloc(&holder, sizeof(int *));
  cudaMemset(plain, 0, sizeof(int));
  cudaMemcpy(holder, &plain, sizeof plain, cudaMemcpyDefault);
  stepThrough<<<1, 1>>>(holder);
  cudaFree(managed);
  stepThrough<<<1, 1>>>(holder);
  cudaMemcpy(&result, plain, sizeof result, cudaMemcpyDefault);
  printf("%d %s\n", result, cudaGetErrorString(cudaGetLastError()));
}
