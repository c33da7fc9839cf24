// Adds vectors of doubles. One holds sin^2 and the other cos^2, so every sum is 1.
#include <cmath>
#include <cstdio>
#include <vector>

#define BLOCK 256

__global__ void squaresOfWaves(double *sines, double *cosines, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    double angle = 0.01 * i;
    sines[i] = sin(angle) * sin(angle);
    cosines[i] = cos(angle) * cos(angle);
  }
}

__global__ void vectorAdd(const double *a, const double *b, double *sum, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    sum[i] = a[i] + b[i];
}

int main() {
  const int count = 2000;
  const size_t bytes = count * sizeof(double);
  double *sines, *cosines, *deviceSum;
  cudaMalloc(&sines, bytes);
  cudaMalloc(&cosines, bytes);
  cudaMalloc(&deviceSum, bytes);

  const int blocks = (count + BLOCK - 1) / BLOCK;
  squaresOfWaves<<<blocks, BLOCK>>>(sines, cosines, count);
  vectorAdd<<<blocks, BLOCK>>>(sines, cosines, deviceSum, count);

  std::vector<double> sum(count);
  cudaMemcpy(sum.data(), deviceSum, bytes, cudaMemcpyDeviceToHost);
  cudaFree(sines);
  cudaFree(cosines);
  cudaFree(deviceSum);

  int wrong = 0;
  for (double value : sum)
    wrong += !(std::fabs(value - 1) < 1e-14);
  printf("sin^2 + cos^2 is not 1 at %d of %d angles\n", wrong, count);
  return wrong != 0;
}
