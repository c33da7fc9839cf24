// Squares an array in place, one thread for each element.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

#define BLOCK 64

void square(float *values, int count) { cuport::launch(square, values, count); }

int main() {
  const int count = 100;
  const size_t bytes = count * sizeof(float);
  std::vector<float> values(count);
  for (int i = 0; i < count; i++)
    values[i] = 0.5f * i;

  float *deviceValues;
  cuport::createBuffer(&deviceValues, bytes);
  cuport::writeBuffer(deviceValues, values.data(), bytes);
  (cuport::configure((count + BLOCK - 1) / BLOCK, BLOCK), square(deviceValues, count));
  cuport::readBuffer(values.data(), deviceValues, bytes);
  cuport::releaseBuffer(deviceValues);

  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += values[i] != 0.25f * i * i;
  printf("49.5 squared is %.2f; %d of %d squares are wrong\n", values[count - 1], wrong, count);
  return wrong != 0;
}

// Ties the kernels and device variables above to their OpenCL.
extern const char square_array_cl[], square_array_cl_records[];
static const cuport::Program cuportProgram = {
    "square_array.cl", square_array_cl, square_array_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(square, "square"));
