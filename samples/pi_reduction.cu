// Pi by the midpoint rule again, with each block adding up its threads' sums in shared memory.
#include <cmath>
#include <cstdio>

#define BLOCKS 8
#define THREADS 128

__device__ double height(double x) { return 4 / (1 + x * x); }

__global__ void sumStrips(double *blockSums, int strips) {
  __shared__ double sums[THREADS];
  double width = 1.0 / strips;
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < strips; i += BLOCKS * THREADS)
    sum += height((i + 0.5) * width);
  sums[threadIdx.x] = sum;
  __syncthreads();

  // Fold the upper half onto the lower until one sum is left.
  for (int span = THREADS / 2; span > 0; span /= 2) {
    if (threadIdx.x < span)
      sums[threadIdx.x] += sums[threadIdx.x + span];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    blockSums[blockIdx.x] = sums[0] * width;
}

int main() {
  double sums[BLOCKS], *deviceSums;
  cudaMalloc(&deviceSums, sizeof sums);

  sumStrips<<<BLOCKS, THREADS>>>(deviceSums, 1 << 22);

  cudaMemcpy(sums, deviceSums, sizeof sums, cudaMemcpyDeviceToHost);
  cudaFree(deviceSums);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}
