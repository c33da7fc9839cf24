// The smallest CUDA program: one thread adds two numbers.
#include <cuport/port.h>
#include <cstdio>
#include "add_two.kernels.h"

int main() {
  int *deviceSum;
  cuport::createBuffer(&deviceSum, sizeof(int));

  kernels::addTwo({1, 1}, 19, 23, deviceSum);

  int sum = 0;
  cuport::readBuffer(&sum, deviceSum, sizeof(int));
  cuport::releaseBuffer(deviceSum);

  printf("19 + 23 = %d\n", sum);
  return sum == 42 ? 0 : 1;
}
