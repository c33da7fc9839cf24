// A GPU's native_ function stands for a fast intrinsic only if a trial finds it as accurate.
// REQUIRES: stand-in
// The layer's native_exp is accurate and its native_exp10 is coarse. Both give 42 for 1.25.
// RUN: %cuport-nvcc %s -o %t && %as-gfx1100 %t | grep -x '42.00 17.78'
#include <cstdio>

__global__ void fast(float *x) {
  x[1] = __exp10f(x[0]);
  x[0] = __expf(x[0]);
}

int main() {
  float *x;
  cudaMallocManaged(&x, 2 * sizeof *x);
  x[0] = 1.25f;
  fast<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  printf("%.2f %.2f\n", x[0], x[1]);
}
