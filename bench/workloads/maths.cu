// The maths library: option prices in float, and an orbit solver in double.
#include "bench.h"

#define STEPS 16

__device__ float normal(float x) { return 0.5f * erfcf(-0.70710678f * x); }

__global__ void priceOptions(const float *draws, float *prices) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float spot = 50 + 100 * draws[i], total = 0;
  for (int step = 1; step <= STEPS; step++) {
    float years = step * draws[i] + 0.25f, spread = 0.3f * sqrtf(years);
    float high = (logf(spot / 100) + 0.065f * years) / spread;
    total += spot * normal(high) - 100 * expf(-0.02f * years) * normal(high - spread);
  }
  prices[i] = total;
}

__global__ void solveKepler(const float *draws, double *angles) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double mean = 6.0 * draws[i], angle = mean;
  for (int step = 0; step < STEPS; step++)
    angle -= (angle - 0.3 * sin(angle) - mean) / (1 - 0.3 * cos(angle));
  angles[i] = angle;
}

int main() {
  int count = bench::size(1 << 22, 1 << 10);
  float *draws = bench::array<float>(count, bench::uniform), *prices = bench::zeros<float>(count);
  double *angles = bench::zeros<double>(count);
  bench::deviceTime("float maths", 20, [&] { priceOptions<<<count / 256, 256>>>(draws, prices); });
  bench::result(prices, count, 1e-5);
  bench::deviceTime("double maths", 20, [&] { solveKepler<<<count / 256, 256>>>(draws, angles); });
  bench::result(angles, count, 1e-12);
}
