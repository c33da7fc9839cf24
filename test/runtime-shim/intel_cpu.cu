// On Intel's CPU runtime the shim folds a thread's index into get_global_id, and merges
// blocks. Sums that only look like an index keep their value, and so do kernels that see blocks.
//
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel %t %}
#include <cstdio>
#include <vector>

constexpr int forms = 10;

#define FILL(out, block, size, thread)                                                             \
  out[0] = block.x * size.x + thread.x;                                                            \
  out[1] = size.y * block.y + thread.y;                                                            \
  out[2] = thread.x + block.x * size.x - 1;                                                        \
  out[3] = thread.y + size.y * block.y;                                                            \
  out[4] = block.x * size.x + thread.x * 2;                                                        \
  out[5] = 2 * block.x * size.x + thread.x;                                                        \
  out[6] = 1000 - block.x * size.x + thread.x;                                                     \
  out[7] = block.x * size.x + thread.y;                                                            \
  int whole = block.y * size.y + thread.y;                                                         \
  long wide = block.x * size.x + thread.x;                                                         \
  out[8] = whole * 512;                                                                            \
  out[9] = wide << 32 >> 30

__global__ void fill(unsigned *out) {
  if (blockIdx.x == 2 && blockIdx.y == 1 && threadIdx.x == 3 && threadIdx.y == 2) {
    FILL(out, blockIdx, blockDim, threadIdx);
  }
}

__global__ void addPlace(int *out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * width + x] += y * width + x;
}

__device__ int placeInBlock() { return threadIdx.x; }

__global__ void addPlaceInBlock(int *out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * width + x] += 100000 * placeInBlock();
}

bool narrowBlocksAreRight(dim3 grid, dim3 block) {
  const int width = grid.x * block.x, count = width * grid.y * block.y;
  std::vector<int> found(count);
  int *device;
  cudaMalloc(&device, count * sizeof(int));
  cudaMemset(device, 0, count * sizeof(int));
  addPlace<<<grid, block>>>(device, width);
  addPlaceInBlock<<<grid, block>>>(device, width);
  cudaMemcpy(found.data(), device, count * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; i++)
    if (found[i] != i + 100000 * int(i % block.x))
      return printf("thread %d of %d gives %d\n", i, count, found[i]), false;
  return true;
}

int main() {
  const dim3 block(2, 1), size(8, 4), thread(3, 2);
  unsigned *device, found[forms], expected[forms];
  FILL(expected, block, size, thread);
  cudaMalloc(&device, sizeof found);
  fill<<<dim3(3, 2), size>>>(device);
  int wrong = cudaMemcpy(found, device, sizeof found, cudaMemcpyDeviceToHost) != cudaSuccess;
  for (int i = 0; i < forms; i++)
    if (found[i] != expected[i]) {
      printf("form %d gives %u, not %u\n", i, found[i], expected[i]);
      wrong = 1;
    }
  return wrong || !narrowBlocksAreRight({60, 40}, {4, 4}) || !narrowBlocksAreRight(1009, 3) ||
         !narrowBlocksAreRight({256, 4}, {2, 512});
}
