// Pi by the midpoint rule again, with each block adding up its threads' sums in shared memory.
#include <cuda_runtime.h>
#include <cmath>
#include <cstdio>

#define BLOCKS 8
#define THREADS 128

void sumStrips(double *blockSums, int strips) { cuport::launch(sumStrips, blockSums, strips); }

int main() {
  double sums[BLOCKS], *deviceSums;
  cuport::createBuffer(&deviceSums, sizeof sums);

  (cuport::configure(BLOCKS, THREADS), sumStrips(deviceSums, 1 << 22));

  cuport::readBuffer(sums, deviceSums, sizeof sums);
  cuport::releaseBuffer(deviceSums);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}

// Ties the kernels and device variables above to their OpenCL.
extern const char pi_reduction_cl[], pi_reduction_cl_records[];
static const cuport::Program cuportProgram = {
    "pi_reduction.cl", pi_reduction_cl, pi_reduction_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(sumStrips, "sumStrips"));
