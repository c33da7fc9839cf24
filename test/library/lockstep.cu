// Lanes that want the same counter retry until their own tag stays, which needs a warp in lockstep.
// RUN: cuport run %s | grep -x 'counted 16384 of 16384'
#include <cstdio>

__global__ void histogram(unsigned *total) {
  volatile __shared__ unsigned counts[32];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = 0; i < 128; i++) {
    unsigned bin = (threadIdx.x + 32 * i + blockIdx.x) * 2654435761u >> 27, count;
    do {
      count = threadIdx.x << 27 | ((counts[bin] & 0x7ffffff) + 1);
      counts[bin] = count;
    } while (counts[bin] != count);
  }
  __syncthreads();
  atomicAdd(total, counts[threadIdx.x] & 0x7ffffff);
}

int main() {
  unsigned *total, counted = 0;
  cudaMalloc(&total, sizeof counted);
  cudaMemset(total, 0, sizeof counted);
  histogram<<<4, 32>>>(total);
  cudaMemcpy(&counted, total, sizeof counted, cudaMemcpyDeviceToHost);
  printf("counted %u of %d\n", counted, 4 * 32 * 128);
}
