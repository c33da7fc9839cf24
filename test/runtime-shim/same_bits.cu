// Only a kernel whose rounding cannot depend on what the compiler knows gets a variant.
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t
// RUN: env CUPORT_CACHE=off CUPORT_SPECIALIZE=off %t > %t.general
// RUN: env CUPORT_CACHE=off CUPORT_SPECIALIZE=always %t 2> %t.variants | diff %t.general -
// RUN: FileCheck %s --implicit-check-not=variant < %t.variants
#include "Inputs/interposing.h"

#include <cstdio>
#include <cstring>

static const char *running;

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
  if (strstr(texts[0], "reqd_work_group_size"))
    fprintf(stderr, "a variant of %s\n", running);
  return DRIVERS(clCreateProgramWithSource)(context, count, texts, lengths, status);
}

// CHECK: a variant of fused
__global__ void fused(float *x, int n) {
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += 0.3f * x[64 + k] * x[threadIdx.x];
  x[threadIdx.x] = sum;
}

// With one round, the product meets the sum, and some compilers fuse them.
__global__ void apart(float *x, int n) {
  float product = x[threadIdx.x];
  for (int k = 0; k < n; k++)
    product *= x[64 + k];
  x[threadIdx.x] = product + x[70];
}

// A known product would be rounded before the sum.
__global__ void folded(float *x, int n) { x[threadIdx.x] += (n + 6) * 0.1f; }
__global__ void library(float *x, int n) { x[threadIdx.x] = sinf(x[threadIdx.x + 64 * n]); }

int main() {
  float *device, values[128];
  cudaMalloc(&device, sizeof values);
  for (auto [name, kernel] : {std::pair("fused", &fused), {"apart", apart}, {"folded", folded},
                              {"library", library}}) {
    running = name;
    for (int i = 0; i < 128; i++)
      values[i] = 1.0f / (i - 20.5f);
    cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
    kernel<<<1, 64>>>(device, 1);
    if (cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost))
      return 1;
    for (float value : values)
      printf("%a\n", value);
  }
}
