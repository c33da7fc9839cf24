// Adds two vectors of integers, and times the kernel with events.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

#define BLOCK 256

void vectorAdd(const int *a, const int *b, int *sum, int count) { cuport::launch(vectorAdd, a, b, sum, count); }

int main() {
  const int count = 10000;
  const size_t bytes = count * sizeof(int);
  std::vector<int> a(count), b(count), sum(count);
  for (int i = 0; i < count; i++) {
    a[i] = 3 * i;
    b[i] = count - i;
  }

  int *deviceA, *deviceB, *deviceSum;
  cuport::createBuffer(&deviceA, bytes);
  cuport::createBuffer(&deviceB, bytes);
  cuport::createBuffer(&deviceSum, bytes);
  cuport::writeBuffer(deviceA, a.data(), bytes);
  cuport::writeBuffer(deviceB, b.data(), bytes);

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  (cuport::configure((count + BLOCK - 1) / BLOCK, BLOCK), vectorAdd(deviceA, deviceB, deviceSum, count));
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);

  cuport::readBuffer(sum.data(), deviceSum, bytes);
  cuport::releaseBuffer(deviceA);
  cuport::releaseBuffer(deviceB);
  cuport::releaseBuffer(deviceSum);

  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += sum[i] != count + 2 * i;
  printf("%d of %d sums are wrong\n", wrong, count);
  printf("The kernel took %.6f ms\n", milliseconds);
  return wrong != 0;
}

// Ties the kernels and device variables above to their OpenCL.
extern const char vector_add_cl[], vector_add_cl_records[];
static const cuport::Program cuportProgram = {
    "vector_add.cl", vector_add_cl, vector_add_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(vectorAdd, "vectorAdd"));
