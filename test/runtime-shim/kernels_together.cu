// A file's few small kernels are one build. If the driver refuses that, each is built by itself.
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t
// RUN: env CUPORT_CACHE=off %t | FileCheck %s --check-prefixes=CHECK,TOGETHER
// RUN: env CUPORT_CACHE=off %t refuse | FileCheck %s --check-prefixes=CHECK,APART
// TOGETHER: built: adds doubles unused{{$}}
// APART: built: adds doubles unused{{$}}
// APART-NEXT: built: adds{{$}}
// APART-NEXT: built: doubles{{$}}
// CHECK-NEXT: built: bounded{{$}}
// CHECK-NEXT: 0 errors, and 27
#include "Inputs/interposing.h"

#include <cstdio>
#include <cstring>
#include <string>

static bool refusesUnused;

cl_program clCreateProgramWithSource(cl_context context, cl_uint, const char **texts,
                                     const size_t *, cl_int *status) {
  std::string kernels;
  for (std::string name : {" adds", " doubles", " unused", " bounded"})
    if (strstr(texts[0], (name + "(").c_str()))
      kernels += name;
  if (!kernels.empty())
    printf("built:%s\n", kernels.c_str());
  const char *text = refusesUnused && strstr(texts[0], "unused(") ? "#error no" : texts[0];
  return DRIVERS(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
}

__device__ int twice(int value) { return 2 * value; }

__global__ void adds(int *out, int amount) { *out += twice(amount); }
__global__ void doubles(int *out) {
  __shared__ int first;
  if (threadIdx.x == 0)
    first = *out;
  __syncthreads();
  if (threadIdx.x == 1)
    *out = twice(first);
}
__global__ void unused(int *out) { *out = 0; }
__global__ void __launch_bounds__(32) bounded(int *out) { *out += 1; }

int main(int count, char **) {
  refusesUnused = count > 1;
  int *device, value = 3;
  cudaMalloc(&device, sizeof value);
  cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
  adds<<<1, 1>>>(device, 5);
  doubles<<<1, 2>>>(device);
  bounded<<<1, 1>>>(device);
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  printf("%d errors, and %d\n", cudaGetLastError(), value);
}
