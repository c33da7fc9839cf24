// Every example in the glossary builds, and those in kernels compute the same on both sides.
//
// RUN: rm -rf %t && mkdir %t && cd %t && touch empty.cu
// RUN: %cuport explain empty.cu --html empty.html
// RUN: %python -B %S/Inputs/examples.py empty.html .
// RUN: %cxx hosts.cpp %opencl -o hosts
// RUN: %if build-tree %{ clang-22 -fsyntax-only -Werror -target spir64 -cl-std=CL2.0 files.cl %}
// RUN: %cuport run %s -I. -I%root/samples -- kernels.cl
// RUN: %if nvcc %{ nvcc -w -c %s -I. -DONLY_EXAMPLES -o examples.o %}
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda_fp16.h>

__constant__ float gain;
__global__ void scale(float *data, int n) { data[n] *= gain; }

#include "examples.inc"

#ifndef ONLY_EXAMPLES
#include <cuport/native.h>
#include <plain/host.h>

#include <cstring>
#include <numeric>

int main(int, char **argv) {
  const size_t global = 128, local = 64;
  const int n = 100;
  struct Memory {
    float data[global];
    int counts[global];
  } start = {}, results[2];
  std::iota(start.data, start.data + global, 0.25f);

  float *data;
  int *counts;
  cudaMalloc(&data, sizeof start.data);
  cudaMalloc(&counts, sizeof start.counts);
  cl_program program = buildProgram(cuport::nativeContext(), cuport::nativeDevice(), argv[1]);
  int number = 0, wrong = 0;
  for (auto ported : kernels) {
    std::string name = "kernel" + std::to_string(number++);
    cl_kernel plain = clCreateKernel(program, name.c_str(), nullptr);
    setArgument(plain, 0, cuport::nativeBuffer(data));
    setArgument(plain, 1, cuport::nativeBuffer(counts));
    setArgument(plain, 2, n);
    for (Memory &result : results) {
      cudaMemcpy(data, start.data, sizeof start.data, cudaMemcpyHostToDevice);
      cudaMemcpy(counts, start.counts, sizeof start.counts, cudaMemcpyHostToDevice);
      if (&result == results)
        ported<<<global / local, local>>>(data, counts, n);
      else
        check(clEnqueueNDRangeKernel(cuport::nativeQueue(), plain, 1, nullptr, &global, &local, 0,
                                     nullptr, nullptr),
              "clEnqueueNDRangeKernel");
      cudaMemcpy(result.data, data, sizeof start.data, cudaMemcpyDeviceToHost);
      cudaMemcpy(result.counts, counts, sizeof start.counts, cudaMemcpyDeviceToHost);
    }
    if (memcmp(&results[0], &results[1], sizeof start) || !memcmp(results, &start, sizeof start)) {
      printf("%s differs between the two sides, or does nothing\n", name.c_str());
      wrong++;
    }
  }
  return wrong || cudaGetLastError() != cudaSuccess;
}
#endif
