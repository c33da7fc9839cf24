// Sums and differences share one flag, which a difference sets if it does not borrow.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// CHECK:      4 0 0
// CHECK-NEXT: 5 1 0
// CHECK-NEXT: 5 1 0
#include <cstdio>

__global__ void mix(const unsigned *in) {
  for (int i = 0; i < 3; i++) {
    unsigned unused, difference, flag, high;
    asm volatile("add.cc.u32 %0, %2, 0xffffffff; subc.u32 %1, 7, 2;"
                 : "=r"(unused), "=r"(difference) : "r"(in[i]));
    asm volatile("sub.cc.u32 %0, %2, 1; addc.u32 %1, 0, 0;" : "=r"(unused), "=r"(flag) : "r"(in[i]));
    asm volatile("sub.cc.u32 %0, %2, 1; subc.u32 %1, %3, 0;"
                 : "=r"(unused), "=r"(high) : "r"(in[i]), "r"(unsigned(i == 0)));
    printf("%u %u %u\n", difference, flag, high);
  }
}

int main() {
  unsigned *in;
  cudaMallocManaged(&in, 3 * sizeof *in);
  in[0] = 0, in[1] = 1, in[2] = 9;
  mix<<<1, 1>>>(in);
  return cudaDeviceSynchronize();
}
