// Adds two vectors of integers, and times the kernel with events.
#include <cuport/port.h>
#include <cstdio>
#include <vector>
#include "vector_add.kernels.h"

#define BLOCK 256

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

  cuport::Event start, stop;
  cuport::createEvent(&start);
  cuport::createEvent(&stop);
  cuport::enqueueMarker(start);
  kernels::vectorAdd({(count + BLOCK - 1) / BLOCK, BLOCK}, deviceA, deviceB, deviceSum, count);
  cuport::enqueueMarker(stop);
  cuport::waitForEvent(stop);
  float milliseconds = 0;
  cuport::elapsedTime(&milliseconds, start, stop);
  cuport::releaseEvent(start);
  cuport::releaseEvent(stop);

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
