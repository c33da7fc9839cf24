// On a GPU, freed memory serves the next allocation of its size, and no other that is still held.
// REQUIRES: stand-in
// RUN: %cuport-nvcc %s -o %t
// RUN: %as-gfx1100 %t | FileCheck %s
// RUN: %as-gfx1100 CUPORT_TRACE=1 %t 2>&1 | grep clSVMAlloc | count 2
// CHECK: 190 380
#include <cstdio>

__global__ void set(int *first, int *second, int value) { *first = value, *second = 2 * value; }

int main() {
  int sums[2] = {};
  for (int round = 0; round < 20; round++) {
    int *both[2];
    for (int *&one : both)
      cudaMalloc(&one, 1000);
    set<<<1, 1>>>(both[0], both[1], round);
    for (int i = 0; i < 2; i++) {
      int value = 0;
      cudaMemcpy(&value, both[i], sizeof value, cudaMemcpyDeviceToHost);
      sums[i] += value;
      cudaFree(both[i]);
    }
  }
  printf("%d %d\n", sums[0], sums[1]);
}
