// The smallest CUDA program: one thread adds two numbers.
#include <cstdio>

__global__ void addTwo(int left, int right, int *sum) { *sum = left + right; }

int main() {
  int *deviceSum;
  cudaMalloc(&deviceSum, sizeof(int));

  addTwo<<<1, 1>>>(19, 23, deviceSum);

  int sum = 0;
  cudaMemcpy(&sum, deviceSum, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(deviceSum);

  printf("19 + 23 = %d\n", sum);
  return sum == 42 ? 0 : 1;
}
