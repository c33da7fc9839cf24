// Squares an array in place, one thread for each element.
#include <cuport/port.h>
#include <cstdio>
#include <vector>
#include "square_array.kernels.h"

#define BLOCK 64

int main() {
  const int count = 100;
  const size_t bytes = count * sizeof(float);
  std::vector<float> values(count);
  for (int i = 0; i < count; i++)
    values[i] = 0.5f * i;

  float *deviceValues;
  cuport::createBuffer(&deviceValues, bytes);
  cuport::writeBuffer(deviceValues, values.data(), bytes);
  kernels::square({(count + BLOCK - 1) / BLOCK, BLOCK}, deviceValues, count);
  cuport::readBuffer(values.data(), deviceValues, bytes);
  cuport::releaseBuffer(deviceValues);

  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += values[i] != 0.25f * i * i;
  printf("49.5 squared is %.2f; %d of %d squares are wrong\n", values[count - 1], wrong, count);
  return wrong != 0;
}
