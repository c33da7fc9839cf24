// A local array or a table is aligned for the vectors as which another function views it.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %if gpu-compilers %{ %on-gfx1100 %t | FileCheck %s %}
// CHECK: 0 0 0 0 | 11 22 33 44 55
// RUN: %cuport translate --emit cl %s | FileCheck %s --check-prefix=TEXT
// TEXT: table[8] __attribute__((aligned(16)))
// TEXT: bytes[16] __attribute__((aligned(16))), between[3] =
// TEXT: float untouched[4] =
#include <cstdio>

// A vector's load faults on a CPU only if the array happens to lie badly, so this looks too.
__device__ __noinline__ int copy(void *to, const void *from) {
  *(int4 *)to = *(const int4 *)from;
  return (size_t)from % 16 + (size_t)to % 16;
}

__device__ __noinline__ char first(const char *bytes) { return bytes[0]; }

__global__ void viewed(int *out, int which) {
  static const char odd[3] = {1, 2, 3};
  static const short table[8] = {11, 0, 22, 0, 33, 0, 44, 0};
  char before[1] = {55}, bytes[16], between[3] = {};
  short shorts[8];
  out[0] = copy(bytes, table) + first(odd) - 1;
  out[1] = copy(shorts, bytes) + first(between);
  out[2] = copy(bytes, which ? (void *)(out + 4) : shorts);
  out[3] = copy(out + 4, bytes);
  out[8] = first(before);
}

__device__ float sum(const float *four) { return four[0] + four[3]; }

// Only global memory is viewed here.
__global__ void plain(float *data) {
  float untouched[4] = {data[0], data[1], data[2], data[3]};
  *(float4 *)data = make_float4(sum(untouched), 0, 0, 0);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 9 * sizeof(int));
  viewed<<<1, 1>>>(out, 0);
  cudaDeviceSynchronize();
  for (int i = 0; i < 9; i++)
    printf(i == 4 ? "| %d " : "%d ", out[i]);
}
