// Printing, asserts and the device heap.
// RUN: cuport-nvcc %s -o %t
// RUN: %t 2> %t.errors | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERRORS < %t.errors
// RUN: env CUPORT_MEMORY=addresses %t 2> %t.errors | FileCheck %s
#include <cassert>
#include <cstdio>

__global__ void say(float tiny, long long big) {
  char word[] = {'o', 'k', 0};
  printf("%g|%-6s|%.1s|%08.3f|%hhd|%#llx|%c|%%\n", tiny, word, "yes", -1.5f, 300, big, 'z');
}

__global__ void chatter() { printf("line %d\n", threadIdx.x); }

// Each thread checks that nobody else was given its memory.
__global__ void churn(int *faults) {
  int id = blockIdx.x * blockDim.x + threadIdx.x, count = 1 + id % 300;
  for (int round = 0; round < 20; round++) {
    int *mine = (int *)malloc(count * sizeof(int));
    if (!mine || (size_t)mine % 16) {
      atomicAdd(faults, 1);
      return;
    }
    for (int i = 0; i < count; i++)
      mine[i] = id;
    for (int i = 0; i < count; i++)
      if (((volatile int *)mine)[i] != id)
        atomicAdd(faults, 1);
    free(mine);
  }
}

// Freed pieces must merge again.
__global__ void exhaust() {
  void *most = malloc(900 << 10), *more = malloc(900 << 10);
  printf("most: %d, more: %d\n", most != nullptr, more != nullptr);
}

__global__ void insist(int limit) { assert(threadIdx.x < limit); }

int main() {
  // CHECK: 1.4013e-45|ok    |y|-001.500|44|0x10000000000|z|%
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1024);
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20);
  say<<<1, 1>>>(1e-45f, 1ll << 40);
  cudaDeviceSynchronize();

  // CHECK: line
  // ERRORS: kernels printed more than their buffer holds
  chatter<<<1, 128>>>();
  cudaDeviceSynchronize();

  // CHECK: most: 1, more: 0
  // CHECK-NEXT: faults: 0
  // CHECK-NEXT: resize: cudaErrorInvalidValue
  int *faults, count = -1;
  cudaMalloc(&faults, sizeof count);
  cudaMemset(faults, 0, sizeof count);
  churn<<<8, 32>>>(faults);
  exhaust<<<1, 1>>>();
  cudaMemcpy(&count, faults, sizeof count, cudaMemcpyDeviceToHost);
  printf("faults: %d\n", count);
  printf("resize: %s\n", cudaGetErrorName(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20)));

  // ERRORS: state.cu:{{[0-9]+}}: void insist(int): block: [0,0,0], thread: [3,0,0] Assertion `threadIdx.x < limit` failed.
  // CHECK-NEXT: wait: cudaErrorAssert
  // CHECK-NEXT: later: cudaErrorAssert
  // CHECK-NEXT: after a reset: cudaSuccess
  insist<<<1, 4>>>(3);
  printf("wait: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("later: %s\n", cudaGetErrorName(cudaMalloc(&faults, 4)));
  cudaDeviceReset();
  insist<<<1, 4>>>(4);
  printf("after a reset: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));

  // CHECK-NEXT: too many to print: cudaErrorAssert
  // ERRORS-NOT: (null)
  cudaDeviceReset();
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 512);
  insist<<<1, 64>>>(0);
  printf("too many to print: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
