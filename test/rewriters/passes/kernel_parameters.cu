// Each thread has its own copy of a struct parameter, however it changes it.
//
// RUN: %cuport run %s | FileCheck %s
// CHECK: 100 101 102 103 104 105 106 107
#include <cstdio>

struct Counter {
  double value;
  int steps[4];
  __device__ void add(int amount) { value += amount; }
};

__global__ void change(int *out, Counter assigned, Counter stepped, Counter called) {
  assigned.value += threadIdx.x;
  stepped.steps[threadIdx.x % 2]++;
  called.add(9);
  out[threadIdx.x] = assigned.value + stepped.steps[threadIdx.x % 2] + called.value;
}

int main() {
  int *out, host[8];
  cudaMalloc(&out, sizeof host);
  change<<<1, 8>>>(out, {50}, {}, {40});
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host)
    printf("%d ", value);
}
