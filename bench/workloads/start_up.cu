// One tiny launch, so that the time of the whole program is that of a warm start.
#include "bench.h"

__global__ void number(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  int *out = bench::zeros<int>(32);
  number<<<1, 32>>>(out);
  bench::result(out, 32);
}
