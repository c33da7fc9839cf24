// Adds vectors of doubles. One holds sin^2 and the other cos^2, so every sum is 1.
#include <cuport/port.h>
#include <cmath>
#include <cstdio>
#include <vector>
#include "vector_add_double.kernels.h"

#define BLOCK 256

int main() {
  const int count = 2000;
  const size_t bytes = count * sizeof(double);
  double *sines, *cosines, *deviceSum;
  cuport::createBuffer(&sines, bytes);
  cuport::createBuffer(&cosines, bytes);
  cuport::createBuffer(&deviceSum, bytes);

  const int blocks = (count + BLOCK - 1) / BLOCK;
  kernels::squaresOfWaves({blocks, BLOCK}, sines, cosines, count);
  kernels::vectorAdd({blocks, BLOCK}, sines, cosines, deviceSum, count);

  std::vector<double> sum(count);
  cuport::readBuffer(sum.data(), deviceSum, bytes);
  cuport::releaseBuffer(sines);
  cuport::releaseBuffer(cosines);
  cuport::releaseBuffer(deviceSum);

  int wrong = 0;
  for (double value : sum)
    wrong += !(std::fabs(value - 1) < 1e-14);
  printf("sin^2 + cos^2 is not 1 at %d of %d angles\n", wrong, count);
  return wrong != 0;
}
