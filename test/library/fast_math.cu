// --use_fast_math gives float functions their intrinsics, which still compute the right thing.
// RUN: %cuport translate %s --emit=cl | FileCheck %s --check-prefix=PRECISE
// RUN: %cuport translate %s --emit=cl --use_fast_math | FileCheck %s --check-prefix=FAST
// RUN: %cuport translate %s --emit=cl --use_fast_math | grep -v // | grep cuport_fast_divide | count 3
// RUN: %cuport run %s --use_fast_math | FileCheck %s
#include <cuda_fp16.h>

__global__ void compute(float x) {
  float s, c;
  // PRECISE: s = sincos(x, &c);
  // FAST: cuport_fast_sincos_private_private(x, &s, &c);
  sincosf(x, &s, &c);
  // PRECISE: exp(x) + pow(x, 3.0f) + log(2.0 * x);
  // FAST: cuport_fast_exp(x) + cuport_fast_powr(x, 3.0f) + log(2.0 * x);
  float sum = std::exp(x) + powf(x, 3) + log(2.0 * x);
  // PRECISE: s /= c;
  // FAST: s = cuport_fast_divide(s, c);
  s /= c;
  // PRECISE: c = 1 / c + x / 4 + 1.0 / x;
  // FAST: c = cuport_fast_divide(1, c) + x / 4 + 1.0 / x;
  c = 1 / c + x / 4 + 1.0 / x;
  // CHECK: 0.5463 3.2645 1.7737
  printf("%.4f %.4f %.4f\n", s, c, sum);
}

// These keep their division: the three mentions above are the helper and the two in `compute`.
__global__ void exact(__half *halves, float *values, volatile int *at) {
  halves[0] = __hdiv(halves[1], halves[2]);
  values[*at] /= values[0];
}

int main() {
  compute<<<1, 1>>>(0.5f);
  return cudaDeviceSynchronize();
}
