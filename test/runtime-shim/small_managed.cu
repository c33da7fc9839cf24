// Small managed allocations may be cut from one block of the driver's. Each keeps its own values
// while its neighbours come and go, through kernels, fills and copies.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 0 wrong, no error
#include <cstdio>
#include <vector>

__global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }

int main() {
  constexpr int count = 300, size = 16;
  int wrong = 0;
  for (int round = 0; round < 3; round++) {
    std::vector<int *> all(count);
    for (int i = 0; i < count; i++) {
      cudaMallocManaged(&all[i], (i % 50 ? size : 40000) * sizeof(int));
      cudaMemsetAsync(all[i], 0, size * sizeof(int));
      add<<<1, size>>>(all[i], i);
      if (i % 3 == 1)
        cudaFree(all[i - 1]);
    }
    cudaDeviceSynchronize();
    for (int i = 1; i < count; i += 3) {
      all[i][1] += round;
      add<<<1, size>>>(all[i], 1);
      cudaMemcpyAsync(all[i + 1] + 2, all[i] + 1, sizeof(int), cudaMemcpyDefault);
    }
    cudaDeviceSynchronize();
    for (int i = 1; i < count; i += 3) {
      wrong += all[i][0] != i + 1 || all[i + 1][size - 1] != i + 1 || all[i + 1][2] != i + round + 1;
      cudaFree(all[i]);
      cudaFree(all[i + 1]);
    }
  }
  printf("%d wrong, %s\n", wrong, cudaGetErrorString(cudaGetLastError()));
}
