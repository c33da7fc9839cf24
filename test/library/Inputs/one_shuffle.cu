// Neighbours swap their numbers, and the first two are printed.
#include <cstdio>

__global__ void swap(int *out) { out[threadIdx.x] = __shfl_xor_sync(~0u, threadIdx.x + 100, 1); }

int main() {
  int *out;
  cudaMallocManaged(&out, 32 * sizeof *out);
  swap<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[1]);
}
