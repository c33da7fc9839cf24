// Adds vectors of doubles. One holds sin^2 and the other cos^2, so every sum is 1.
#include <cuda_runtime.h>
#include <cmath>
#include <cstdio>
#include <vector>

#define BLOCK 256

void squaresOfWaves(double *sines, double *cosines, int count) { cuport::launch(squaresOfWaves, sines, cosines, count); }

void vectorAdd(const double *a, const double *b, double *sum, int count) { cuport::launch(vectorAdd, a, b, sum, count); }

int main() {
  const int count = 2000;
  const size_t bytes = count * sizeof(double);
  double *sines, *cosines, *deviceSum;
  cuport::createBuffer(&sines, bytes);
  cuport::createBuffer(&cosines, bytes);
  cuport::createBuffer(&deviceSum, bytes);

  const int blocks = (count + BLOCK - 1) / BLOCK;
  (cuport::configure(blocks, BLOCK), squaresOfWaves(sines, cosines, count));
  (cuport::configure(blocks, BLOCK), vectorAdd(sines, cosines, deviceSum, count));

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

// Ties the kernels and device variables above to their OpenCL.
extern const char vector_add_double_cl[], vector_add_double_cl_records[];
static const cuport::Program cuportProgram = {
    "vector_add_double.cl", vector_add_double_cl, vector_add_double_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(squaresOfWaves, "squaresOfWaves"),
    cuport::kernel(vectorAdd, "vectorAdd"));
