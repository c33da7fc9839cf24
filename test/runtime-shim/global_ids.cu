// On Intel's CPU runtime the shim folds a thread's index into get_global_id. Sums that only look
// like one keep their value.
//
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel %t %}
#include <cstdio>

constexpr int forms = 8;

#define FILL(out, block, size, thread)                                                             \
  out[0] = block.x * size.x + thread.x;                                                            \
  out[1] = size.y * block.y + thread.y;                                                            \
  out[2] = thread.x + block.x * size.x - 1;                                                        \
  out[3] = thread.y + size.y * block.y;                                                            \
  out[4] = block.x * size.x + thread.x * 2;                                                        \
  out[5] = 2 * block.x * size.x + thread.x;                                                        \
  out[6] = 1000 - block.x * size.x + thread.x;                                                     \
  out[7] = block.x * size.x + thread.y

__global__ void fill(unsigned *out) {
  if (blockIdx.x == 2 && blockIdx.y == 1 && threadIdx.x == 3 && threadIdx.y == 2) {
    FILL(out, blockIdx, blockDim, threadIdx);
  }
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
  return wrong;
}
