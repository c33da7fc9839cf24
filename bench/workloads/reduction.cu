// Sums: a tree in shared memory, and shuffles that end in a float atomicAdd.
#include "bench.h"

#define BLOCK 256
#define EACH 8

__device__ float threadSum(const float *in) {
  float sum = 0;
  for (int i = 0; i < EACH; i++)
    sum += in[(blockIdx.x * EACH + i) * BLOCK + threadIdx.x];
  return sum;
}

__global__ void treeSum(const float *in, float *blockSums) {
  __shared__ float sums[BLOCK];
  sums[threadIdx.x] = threadSum(in);
  __syncthreads();
  for (int span = BLOCK / 2; span > 0; span /= 2) {
    if (threadIdx.x < span)
      sums[threadIdx.x] += sums[threadIdx.x + span];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    blockSums[blockIdx.x] = sums[0];
}

__global__ void shuffleSum(const float *in, float *blockSums) {
  float sum = threadSum(in);
  for (int offset = 16; offset > 0; offset /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, offset);
  if (threadIdx.x % 32 == 0)
    atomicAdd(&blockSums[blockIdx.x], sum);
}

int main() {
  int count = bench::size(1 << 24, 1 << 13), blocks = count / BLOCK / EACH;
  // Small whole numbers add exactly in any order.
  float *in = bench::array<float>(count, [](int i) { return bench::noise(i) % 4; });
  float *sums = bench::zeros<float>(blocks);
  bench::deviceTime("tree reduction", 200, [&] { treeSum<<<blocks, BLOCK>>>(in, sums); });
  bench::result(sums, blocks);
  bench::deviceTime("shuffle reduction", 200, [&] { shuffleSum<<<blocks, BLOCK>>>(in, sums); });
  bench::result(sums, blocks);
}
