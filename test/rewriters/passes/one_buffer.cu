// Pointers of different types into one buffer see each other's stores, and -ftz spares doubles.
// RUN: %cuport-nvcc -ftz=true %s -o %t
// RUN: %t | FileCheck %s
// RUN: %if pocl7 %{ %on-pocl7 %t | FileCheck %s %}
// RUN: %if intel %{ %on-intel %t | FileCheck %s %}
#include <cstdio>

struct Left {
  short value;
};
struct Right {
  short value;
};

__global__ void meet(float *real, int *whole, Left *left, Right *right, int *seen) {
  *whole = 1;
  *real = 2;
  int first = *whole;
  left->value = 3;
  right->value = 4;
  seen[1] = left->value;
  seen[0] = first;
}

__global__ void tiny(float *f, double *d, int *seen) {
  float least = f[0], subnormal = f[1];
  int i = 0;
  f[i++] *= 0.5f;
  f[2] = subnormal * 0x1p100f;
  f[3] = subnormal;
  f[4] = fmaxf(subnormal, 0) + least * least * 0;
  f[5] = d[1];
  d[0] *= 0.5;
  d[1] = subnormal;
  seen[0] = (subnormal > 0) + 10 * i;
}

int main() {
  char *memory;
  cudaMallocManaged(&memory, 256);
  int *seen = (int *)memory + 32;
  meet<<<1, 1>>>((float *)memory, (int *)memory, (Left *)memory + 8, (Right *)memory + 8, seen);
  cudaDeviceSynchronize();
  printf("%x %d\n", seen[0], seen[1]); // CHECK: 40000000 4

  float *f = (float *)memory;
  double *d = (double *)memory + 8;
  f[0] = 0x1p-126f, f[1] = 0x1p-130f, d[0] = 0x1p-1022, d[1] = 0x1p-130;
  tiny<<<1, 1>>>(f, d, seen);
  cudaDeviceSynchronize();
  // CHECK-NEXT: 0 0 7.34684e-40 0 0, 1.11254e-308 0, 10
  printf("%g %g %g %g %g, %g %g, %d\n", f[0], f[2], f[3], f[4], f[5], d[0], d[1], seen[0]);
}
