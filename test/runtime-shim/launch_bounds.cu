// On NVIDIA a kernel with launch bounds is first built for one size of block. It takes the others too.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 0 128 256 296 424
#include <cstdio>

template <int> __global__ void __launch_bounds__(128) count(int *total) { atomicAdd(total, 1); }

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof *total);
  *total = 0;
  cudaFuncAttributes attributes;
  printf("%d", cudaFuncGetAttributes(&attributes, count<1>));
  auto launch = [&](auto kernel, dim3 block) {
    kernel<<<1, block>>>(total);
    cudaDeviceSynchronize();
    printf(" %d", *total);
  };
  launch(count<0>, {32, 4});
  launch(count<0>, 128);
  launch(count<1>, 40);
  launch(count<1>, 128);
}
