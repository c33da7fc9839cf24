// Double-precision arithmetic: Pi by the midpoint rule.
#include "bench.h"

__global__ void sumStrips(double *sums, long long strips) {
  long long thread = blockIdx.x * blockDim.x + threadIdx.x;
  double width = 1.0 / strips, sum = 0;
  for (long long i = thread; i < strips; i += gridDim.x * blockDim.x) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  sums[thread] = sum * width;
}

int main() {
  int blocks = bench::size(2048, 2), strips = bench::size(1 << 29, 1 << 14);
  double *sums = bench::zeros<double>(blocks * 256);
  bench::deviceTime("pi", 10, [&] { sumStrips<<<blocks, 256>>>(sums, strips); });
  bench::result(sums, blocks * 256);
}
