// Pi as the area under 4 / (1 + x^2) from 0 to 1, by the midpoint rule.
#include <cmath>
#include <cstdio>
#include <vector>

#define BLOCKS 8
#define THREADS 128

// Each thread adds up its own share of the strips.
__global__ void sumStrips(double *sums, int strips) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  double width = 1.0 / strips;
  double sum = 0;
  for (int i = thread; i < strips; i += BLOCKS * THREADS) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  sums[thread] = sum * width;
}

int main() {
  std::vector<double> sums(BLOCKS * THREADS);
  const size_t bytes = sums.size() * sizeof(double);
  double *deviceSums;
  cudaMalloc(&deviceSums, bytes);

  sumStrips<<<BLOCKS, THREADS>>>(deviceSums, 1 << 22);

  cudaMemcpy(sums.data(), deviceSums, bytes, cudaMemcpyDeviceToHost);
  cudaFree(deviceSums);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}
