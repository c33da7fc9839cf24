// Pi as the area under 4 / (1 + x^2) from 0 to 1, by the midpoint rule.
#include <cuda_runtime.h>
#include <cmath>
#include <cstdio>
#include <vector>

#define BLOCKS 8
#define THREADS 128

// Each thread adds up its own share of the strips.
void sumStrips(double *sums, int strips) { cuport::launch(sumStrips, sums, strips); }

int main() {
  std::vector<double> sums(BLOCKS * THREADS);
  const size_t bytes = sums.size() * sizeof(double);
  double *deviceSums;
  cuport::createBuffer(&deviceSums, bytes);

  (cuport::configure(BLOCKS, THREADS), sumStrips(deviceSums, 1 << 22));

  cuport::readBuffer(sums.data(), deviceSums, bytes);
  cuport::releaseBuffer(deviceSums);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}

// Ties the kernels and device variables above to their OpenCL.
extern const char pi_cl[], pi_cl_records[];
static const cuport::Program cuportProgram = {
    "pi.cl", pi_cl, pi_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(sumStrips, "sumStrips"));
