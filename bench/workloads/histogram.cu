// Atomics in shared memory, then in global memory.
#include "bench.h"

#define BINS 256

__global__ void histogram(const unsigned char *bytes, unsigned *totals, int count) {
  __shared__ unsigned bins[BINS];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], bins[threadIdx.x]);
}

int main() {
  int count = bench::size(1 << 25, 1 << 14), blocks = bench::size(1024, 4);
  unsigned char *bytes = bench::array<unsigned char>(count, bench::noise);
  unsigned *totals = bench::zeros<unsigned>(BINS);
  bench::deviceTime("histogram", 100, [&] { histogram<<<blocks, BINS>>>(bytes, totals, count); });
  bench::result(totals, BINS);
}
