// Adds two vectors of integers, and times the kernel with events.
#include <cstdio>
#include <vector>

#define BLOCK 256

__global__ void vectorAdd(const int *a, const int *b, int *sum, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    sum[i] = a[i] + b[i];
}

int main() {
  const int count = 10000;
  const size_t bytes = count * sizeof(int);
  std::vector<int> a(count), b(count), sum(count);
  for (int i = 0; i < count; i++) {
    a[i] = 3 * i;
    b[i] = count - i;
  }

  int *deviceA, *deviceB, *deviceSum;
  cudaMalloc(&deviceA, bytes);
  cudaMalloc(&deviceB, bytes);
  cudaMalloc(&deviceSum, bytes);
  cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice);

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  vectorAdd<<<(count + BLOCK - 1) / BLOCK, BLOCK>>>(deviceA, deviceB, deviceSum, count);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);

  cudaMemcpy(sum.data(), deviceSum, bytes, cudaMemcpyDeviceToHost);
  cudaFree(deviceA);
  cudaFree(deviceB);
  cudaFree(deviceSum);

  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += sum[i] != count + 2 * i;
  printf("%d of %d sums are wrong\n", wrong, count);
  printf("The kernel took %.6f ms\n", milliseconds);
  return wrong != 0;
}
