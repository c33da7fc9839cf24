// A sparse matrix times a vector: irregular reads, through pointers kept in a struct.
#include "bench.h"

struct Matrix {
  const int *rowStarts, *columns;
  const float *values;
  int rows;
};

__global__ void multiply(Matrix matrix, const float *__restrict__ x, float *__restrict__ y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= matrix.rows)
    return;
  float sum = 0;
  for (int i = matrix.rowStarts[row]; i < matrix.rowStarts[row + 1]; i++)
    sum += matrix.values[i] * x[matrix.columns[i]];
  y[row] = sum;
}

int main() {
  int rows = bench::size(1 << 20, 1 << 10), entries = 0;
  Matrix matrix;
  matrix.rows = rows;
  matrix.rowStarts =
      bench::array<int>(rows + 1, [&](int row) { return entries += bench::noise(row) % 24; });
  matrix.columns = bench::array<int>(entries, [&](int i) { return bench::noise(i) % rows; });
  matrix.values = bench::array<float>(entries, bench::uniform);
  float *x = bench::array<float>(rows, bench::uniform), *y = bench::zeros<float>(rows);
  bench::deviceTime("sparse matrix by vector", 50,
                    [&] { multiply<<<rows / 256, 256>>>(matrix, x, y); });
  bench::result(y, rows);
}
