// Pinned and managed memory that was freed comes back cleared, and kernels see what it then holds.
// RUN: %cuport-nvcc %s -o %t
// RUN: %if cuda %{ %t %}
// RUN: env CUPORT_MEMORY=offsets CUPORT_TRACE=1 %t 2> %t.trace
// RUN: sed -n '/cudaGetLastError/,/cudaDeviceReset/p' %t.trace | not grep clEnqueueMapBuffer
#include <algorithm>
#include <cstdio>

constexpr int count = 1 << 20;

__global__ void step(int *values) { values[blockIdx.x * blockDim.x + threadIdx.x]++; }

static int wrongIn(int *values) {
  int wrong = std::count(values, values + count, 0) != count;
  values[5] = 7;
  step<<<count / 256, 256>>>(values);
  wrong += cudaDeviceSynchronize() != cudaSuccess;
  return wrong + (std::count(values, values + count, 1) != count - 1) + (values[5] != 8);
}

int main() {
  int wrong = 0;
  for (int round = 0; round < 4; round++) {
    if (round == 1)
      wrong += cudaGetLastError() != cudaSuccess;
    if (round == 3)
      cudaDeviceReset();
    int *pinned, *managed;
    cudaMallocHost(&pinned, count * sizeof(int));
    cudaMallocManaged(&managed, count * sizeof(int));
    // What is new need not hold zeros on every driver.
    if (round % 3 == 0)
      std::fill_n(pinned, count, 0), std::fill_n(managed, count, 0);
    wrong += wrongIn(pinned) + wrongIn(managed);
    cudaFreeHost(pinned);
    cudaFree(managed);
  }
  printf("%d wrong\n", wrong);
  return wrong;
}
