// The smallest CUDA program: one thread adds two numbers.
#include <cuda_runtime.h>
#include <cstdio>

void addTwo(int left, int right, int *sum) { cuport::launch(addTwo, left, right, sum); }

int main() {
  int *deviceSum;
  cuport::createBuffer(&deviceSum, sizeof(int));

  (cuport::configure(1, 1), addTwo(19, 23, deviceSum));

  int sum = 0;
  cuport::readBuffer(&sum, deviceSum, sizeof(int));
  cuport::releaseBuffer(deviceSum);

  printf("19 + 23 = %d\n", sum);
  return sum == 42 ? 0 : 1;
}

// Ties the kernels and device variables above to their OpenCL.
extern const char add_two_cl[], add_two_cl_records[];
static const cuport::Program cuportProgram = {
    "add_two.cl", add_two_cl, add_two_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(addTwo, "addTwo"));
