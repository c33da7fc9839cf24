// Squares an array in place, one thread for each element.
#include <cstdio>
#include <vector>

#define BLOCK 64

__global__ void square(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // The last block reaches past the end.
  if (i < count)
    values[i] *= values[i];
}

int main() {
  const int count = 100;
  const size_t bytes = count * sizeof(float);
  std::vector<float> values(count);
  for (int i = 0; i < count; i++)
    values[i] = 0.5f * i;

  float *deviceValues;
  cudaMalloc(&deviceValues, bytes);
  cudaMemcpy(deviceValues, values.data(), bytes, cudaMemcpyHostToDevice);
  square<<<(count + BLOCK - 1) / BLOCK, BLOCK>>>(deviceValues, count);
  cudaMemcpy(values.data(), deviceValues, bytes, cudaMemcpyDeviceToHost);
  cudaFree(deviceValues);

  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += values[i] != 0.25f * i * i;
  printf("49.5 squared is %.2f; %d of %d squares are wrong\n", values[count - 1], wrong, count);
  return wrong != 0;
}
