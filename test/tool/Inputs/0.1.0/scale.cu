#include <cstdio>

__global__ void scale(int *values, int factor) { values[threadIdx.x] = threadIdx.x * factor; }

int main() {
  int *values, last;
  cudaMalloc(&values, 8 * sizeof(int));
  scale<<<1, 8>>>(values, 3);
  cudaMemcpy(&last, values + 7, sizeof last, cudaMemcpyDeviceToHost);
  printf("%d\n", last);
}
