// The cost of a launch that does almost nothing.
#include "bench.h"

__global__ void tick(int *counts, const int *steps) { counts[threadIdx.x] += steps[threadIdx.x]; }

int main() {
  int *counts = bench::zeros<int>(32), *steps = bench::array<int>(32, [](int i) { return i; });
  bench::hostTime("queued launch", 2000, [&] { tick<<<1, 32>>>(counts, steps); });
  bench::hostTime("launch and wait", 500, [&] {
    tick<<<1, 32>>>(counts, steps);
    cudaDeviceSynchronize();
  });
  bench::result(counts, 32);
}
