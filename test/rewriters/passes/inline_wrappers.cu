// A port names its operations on pairs of halves, and keeps their unions among the helpers.
// RUN: %cuport translate %s --emit cl | sed -n '/^__kernel/,/^}/p' | FileCheck %s --check-prefix=TEXT
// TEXT: pairs[0] = hfma2(pairs[0], pairs[1], half2_add(pairs[0], pairs[1]));
// TEXT-NEXT: *low = cuport_half_to_float(pairs[0].x.x);
// RUN: rm -rf %t && %cuport translate %s -o %t && %root/test/host/Inputs/run_port.sh %t inline_wrappers %shim \
// RUN:   | grep -x '11 29'
#include <cstdio>
#include <cuda_fp16.h>

__global__ void combine(__half2 *pairs, float *low) {
  pairs[0] = __hfma2(pairs[0], pairs[1], pairs[0] + pairs[1]);
  *low = __low2float(pairs[0]);
}

int main() {
  __half2 *pairs;
  float *low;
  cudaMallocManaged(&pairs, 2 * sizeof *pairs);
  cudaMallocManaged(&low, sizeof *low);
  pairs[0] = __floats2half2_rn(2, 4);
  pairs[1] = __floats2half2_rn(3, 5);
  combine<<<1, 1>>>(pairs, low);
  cudaDeviceSynchronize();
  printf("%g %g\n", *low, __high2float(pairs[0]));
}
