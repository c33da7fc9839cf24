// Every half and bfloat16 through the functions that NVIDIA's GPUs first approximate, beside the
// host's doubles. A function may round either way within a float's error of a tie; a quotient not.
// RUN: %cuport-nvcc -arch=sm_80 %s -o %t && %t | FileCheck %s
// CHECK: half: 0 functions and 0 quotients differ
// CHECK: bfloat16: 0 functions and 0 quotients differ

#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int count = 1 << 16, functions = 6, divisors = 24;

template <class T> struct Results {
  T argument, values[functions], quotients[divisors];
};

/// Zero, the least subnormal and a NaN are among the first; the rest are scattered.
__host__ __device__ int divisorOf(int i, int j) {
  return j < 3 ? (j - 1) & 0xffff : (i * 40503u + j * 2731u) >> j % 2 & 0xffff;
}

template <class T> __global__ void compute(Results<T> *all) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T x = all[i].argument, *values = all[i].values;
  values[0] = hexp(x), values[1] = hexp2(x), values[2] = hexp10(x);
  values[3] = hlog(x), values[4] = hlog2(x), values[5] = hlog10(x);
  for (int j = 0; j < divisors; j++)
    all[i].quotients[j] = x / all[divisorOf(i, j)].argument;
}

template <class T> bool isRounded(T found, double exact) {
  double value = float(found), wanted = float(T(exact));
  return std::isnan(exact) ? std::isnan(value)
                           : value == wanted && std::signbit(value) == std::signbit(wanted);
}

template <class T, class Raw> void check(const char *name) {
  Results<T> *all;
  cudaMallocManaged(&all, count * sizeof *all);
  for (int i = 0; i < count; i++)
    all[i].argument = Raw{static_cast<unsigned short>(i)};
  compute<<<count / 128, 128>>>(all);
  cudaDeviceSynchronize();
  int wrongValues = 0, wrongQuotients = 0;
  for (int i = 0; i < count; i++) {
    const double x = float(all[i].argument), error = 0x1p-21;
    const double exact[] = {exp(x), exp2(x), pow(10, x), log(x), log2(x), log10(x)};
    for (int j = 0; j < functions; j++)
      wrongValues += !isRounded(all[i].values[j], exact[j] * (1 - error)) &&
                     !isRounded(all[i].values[j], exact[j] * (1 + error));
    for (int j = 0; j < divisors; j++)
      wrongQuotients += !isRounded(all[i].quotients[j], x / float(all[divisorOf(i, j)].argument));
  }
  printf("%s: %d functions and %d quotients differ\n", name, wrongValues, wrongQuotients);
}

int main() {
  check<__half, __half_raw>("half");
  check<__nv_bfloat16, __nv_bfloat16_raw>("bfloat16");
}
