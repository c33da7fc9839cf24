// An inclusive prefix sum within each block, by shuffles.
#include "bench.h"

#define BLOCK 256

__device__ int warpScan(int value) {
  for (int offset = 1; offset < 32; offset *= 2) {
    int below = __shfl_up_sync(0xffffffff, value, offset);
    if (threadIdx.x % 32 >= offset)
      value += below;
  }
  return value;
}

__global__ void scan(const int *in, int *out) {
  __shared__ int totals[32];
  int i = blockIdx.x * BLOCK + threadIdx.x, warp = threadIdx.x / 32;
  int value = warpScan(in[i]);
  if (threadIdx.x % 32 == 31)
    totals[warp] = value;
  __syncthreads();
  if (warp == 0)
    totals[threadIdx.x] = warpScan(threadIdx.x < BLOCK / 32 ? totals[threadIdx.x] : 0);
  __syncthreads();
  out[i] = value + (warp > 0 ? totals[warp - 1] : 0);
}

int main() {
  int count = bench::size(1 << 24, 1 << 10);
  int *in = bench::array<int>(count, [](int i) { return bench::noise(i) % 100; });
  int *out = bench::zeros<int>(count);
  bench::deviceTime("scan", 100, [&] { scan<<<count / BLOCK, BLOCK>>>(in, out); });
  bench::result(out, count);
}
