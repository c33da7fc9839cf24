// Pi as the area under 4 / (1 + x^2) from 0 to 1, by the midpoint rule.
#include <cuport/port.h>
#include <cmath>
#include <cstdio>
#include <vector>
#include "pi.kernels.h"

#include "pi.shared.h"

int main() {
  std::vector<double> sums(BLOCKS * THREADS);
  const size_t bytes = sums.size() * sizeof(double);
  double *deviceSums;
  cuport::createBuffer(&deviceSums, bytes);

  kernels::sumStrips({BLOCKS, THREADS}, deviceSums, 1 << 22);

  cuport::readBuffer(sums.data(), deviceSums, bytes);
  cuport::releaseBuffer(deviceSums);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}
