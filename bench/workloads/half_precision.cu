// Arithmetic on pairs of 16-bit floats.
#include "bench.h"

#include <cuda_fp16.h>

__global__ void polynomial(const float2 *in, __half2 *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  __half2 x = __float22half2_rn(in[i]), value = x, term = __float2half2_rn(0.125f);
  for (int power = 0; power < 256; power++)
    value = __hfma2(value, x, term);
  out[i] = value;
}

int main() {
  int pairs = bench::size(1 << 23, 1 << 8);
  float *in = bench::array<float>(2 * pairs, bench::uniform);
  unsigned *out = bench::zeros<unsigned>(pairs);
  bench::deviceTime("half2 polynomial", 50,
                    [&] { polynomial<<<pairs / 256, 256>>>((float2 *)in, (__half2 *)out); });
  bench::result(out, pairs);
}
