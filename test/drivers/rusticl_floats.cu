// Mesa would drop NaNs and infinities, and llvmpipe would round a fma of doubles twice.
// REQUIRES: rusticl
// RUN: %cuport-nvcc %s -o %t && %on-rusticl %t 2>%t.errors | FileCheck %s --match-full-lines
// RUN: grep 'may differ from CUDA for operands that its compiler knows' %t.errors
#include <cmath>
#include <cstdio>
#include <random>

__global__ void special(float *x) {
  x[0] = x[0] * 0;
  x[1] = x[1] / 0;
  x[2] = x[2] - x[2];
  x[3] = (x[3] + 1e20f) - 1e20f;
  x[4] = x[4] * 0 + x[3];
}

__global__ void fused(double *results, const double3 *operands) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  results[i] = fma(operands[i].x, operands[i].y, operands[i].z);
}

int main() {
  constexpr int count = 1 << 16;
  float *x;
  double *results;
  double3 *operands;
  cudaMallocManaged(&x, 5 * sizeof *x);
  cudaMallocManaged(&results, count * sizeof *results);
  cudaMallocManaged(&operands, count * sizeof *operands);
  x[0] = x[2] = x[4] = INFINITY, x[1] = -2, x[3] = 1;
  std::mt19937_64 random;
  // Few digits make ties, and every third sum cancels.
  auto draw = [&] { return ldexp(double(long(random()) >> random() % 40 | 1), random() % 60); };
  for (int i = 0; i < count; i++) {
    double a = draw(), b = ldexp(draw(), -60);
    operands[i] = {a, b, i % 3 ? draw() : -(a * b)};
  }
  special<<<1, 1>>>(x);
  fused<<<count / 256, 256>>>(results, operands);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += results[i] != std::fma(operands[i].x, operands[i].y, operands[i].z);
  // CHECK: 1 -inf 1 0 1
  printf("%d %g %d %g %d\n", std::isnan(x[0]), x[1], std::isnan(x[2]), x[3], std::isnan(x[4]));
  // CHECK: 0 wrong
  printf("%d wrong\n", wrong);
}
