// REQUIRES: oclgrind
// RUN: not cuport run --sanitize %s -- wrong 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: cuport run --sanitize %s 2>&1 | count 1
#include <cstdio>

__global__ void shift(int *data, int step, bool waits) {
  __shared__ int tile[8];
  // CHECK-DAG: sanitize.cu:[[@LINE+1]]:{{[0-9]+}}: {{error: read-write data race in shared memory|note: the other access is here}} by thread
  tile[threadIdx.x] = data[threadIdx.x];
  if (waits)
    __syncthreads();
  // CHECK-DAG: sanitize.cu:[[@LINE+1]]:{{[0-9]+}}: error: read-write data race in shared memory by thread
  int value = tile[7 - threadIdx.x];
  __syncthreads();
  // CHECK-DAG: sanitize.cu:[[@LINE+1]]:{{[0-9]+}}: error: out-of-bounds write of 4 bytes in global memory by thread (7,0,0) of block (0,0,0)
  data[threadIdx.x + step] = value;
}

__global__ void sums(float *total, unsigned *count) {
  atomicAdd(total, 1.0f);
  atomicInc(count, 3);
}

int main(int count, char **) {
  int *data;
  cudaMalloc(&data, 12 * sizeof(int));
  cudaMemset(data, 0, 12 * sizeof(int));
  shift<<<1, 8>>>(data + 4, count - 1, count == 1);
  sums<<<2, 8>>>((float *)data, (unsigned *)data + 1);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
