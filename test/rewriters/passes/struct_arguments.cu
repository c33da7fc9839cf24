// A struct is passed by value from every kind of memory, and the callee changes only its copy.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %if pocl7 %{ %on-pocl7 %t | FileCheck %s %}
// RUN: %if intel %{ %on-intel %t | FileCheck %s %}
// RUN: %if oclgrind %{ %on-oclgrind %t | FileCheck %s %}
// RUN: %if rusticl %{ %on-rusticl %t | FileCheck %s %}
// CHECK: 123 345 567 789 345 1 3 5 7

#include <cstdio>

struct Pair {
  short tens;
  int units;
};

__constant__ Pair constants[2] = {{}, {5, 6}};

__device__ int digits(Pair pair) {
  int first = pair.tens++;
  return first * 100 + pair.tens * 10 + pair.units + 1;
}

__global__ void pass(Pair *global, int *out, int one) {
  __shared__ Pair shared[2];
  Pair own[2] = {{}, {7, 8}};
  shared[one] = {3, 4};
  const Pair *either = one ? shared : global;
  out[0] = digits(global[one]);
  out[1] = digits(shared[one]);
  out[2] = digits(constants[one]);
  out[3] = digits(own[one]);
  out[4] = digits(either[one]);
  out[5] = global[one].tens, out[6] = shared[one].tens;
  out[7] = constants[one].tens, out[8] = own[one].tens;
}

int main() {
  Pair *pairs;
  int *out;
  cudaMallocManaged(&pairs, 2 * sizeof *pairs);
  cudaMallocManaged(&out, 9 * sizeof *out);
  pairs[1] = {1, 2};
  pass<<<1, 1>>>(pairs, out, 1);
  cudaDeviceSynchronize();
  for (int i = 0; i < 9; i++)
    printf("%d ", out[i]);
}
