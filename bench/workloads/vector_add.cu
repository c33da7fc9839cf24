// Streaming: bound by memory bandwidth.
#include "bench.h"

__global__ void add(const float *a, const float *b, float *sum, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    sum[i] = a[i] + b[i];
}

__global__ void triad(const float4 *__restrict__ a, const float4 *__restrict__ b,
                      float4 *__restrict__ out, float scale, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    float4 x = a[i], y = b[i];
    out[i] =
        make_float4(x.x + scale * y.x, x.y + scale * y.y, x.z + scale * y.z, x.w + scale * y.w);
  }
}

int main() {
  int count = bench::size(1 << 24, 1 << 12);
  float *a = bench::array<float>(count, bench::uniform);
  float *b = bench::array<float>(count, [](int i) { return bench::uniform(~i); });
  float *out = bench::zeros<float>(count);
  bench::deviceTime("vector add", 100, [&] { add<<<count / 256, 256>>>(a, b, out, count); });
  bench::result(out, count);
  bench::deviceTime("float4 triad", 100, [&] {
    triad<<<count / 4096, 256>>>((float4 *)a, (float4 *)b, (float4 *)out, 0.5f, count / 4);
  });
  bench::result(out, count);
}
