// Pi by the midpoint rule again, with each block adding up its threads' sums in shared memory.
#include <cuport/port.h>
#include <cmath>
#include <cstdio>
#include "pi_reduction.kernels.h"

#include "pi_reduction.shared.h"

int main() {
  double sums[BLOCKS], *deviceSums;
  cuport::createBuffer(&deviceSums, sizeof sums);

  kernels::sumStrips({BLOCKS, THREADS}, deviceSums, 1 << 22);

  cuport::readBuffer(sums, deviceSums, sizeof sums);
  cuport::releaseBuffer(deviceSums);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}
