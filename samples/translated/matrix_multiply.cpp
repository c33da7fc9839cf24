// Multiplies square matrices, a tile at a time through shared memory.
#include <cuport/port.h>
#include <cstdio>
#include <vector>
#include "matrix_multiply.kernels.h"

#include "matrix_multiply.shared.h"

int main() {
  const int size = 4 * TILE;
  const size_t bytes = size * size * sizeof(float);
  // Small whole numbers, so that the product is exact.
  std::vector<float> a(size * size), b(size * size), product(size * size);
  for (int i = 0; i < size * size; i++) {
    a[i] = i % 7 - 3;
    b[i] = i % 11 - 5;
  }

  float *deviceA, *deviceB, *deviceProduct;
  cuport::createBuffer(&deviceA, bytes);
  cuport::createBuffer(&deviceB, bytes);
  cuport::createBuffer(&deviceProduct, bytes);
  cuport::writeBuffer(deviceA, a.data(), bytes);
  cuport::writeBuffer(deviceB, b.data(), bytes);

  cuport::Size grid(size / TILE, size / TILE), block(TILE, TILE);
  kernels::multiply({grid, block}, deviceA, deviceB, deviceProduct, size);

  cuport::readBuffer(product.data(), deviceProduct, bytes);
  cuport::releaseBuffer(deviceA);
  cuport::releaseBuffer(deviceB);
  cuport::releaseBuffer(deviceProduct);

  int wrong = 0;
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++) {
      float expected = 0;
      for (int k = 0; k < size; k++)
        expected += a[row * size + k] * b[k * size + column];
      wrong += product[row * size + column] != expected;
    }
  printf("%d of %d elements of the product are wrong\n", wrong, size * size);
  return wrong != 0;
}
