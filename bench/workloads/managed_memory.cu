// Managed memory that stays on the device, and that host and device take turns to change.
#include "bench.h"

__global__ void advance(unsigned *values) {
  unsigned &value = values[blockIdx.x * blockDim.x + threadIdx.x];
  value = value * 5 + 1;
}

__global__ void sample(const unsigned *values, unsigned *out) { *out = values[*out % 4096]; }

int main() {
  int count = bench::size(1 << 22, 1 << 12);
  unsigned *values;
  bench::check(cudaMallocManaged(&values, count * sizeof(unsigned)));
  for (int i = 0; i < count; i++)
    values[i] = i;
  bench::hostTime("managed, device only", 100, [&] { advance<<<count / 256, 256>>>(values); });
  bench::hostTime("managed, in turns", 3, [&] {
    for (int i = 0; i < count; i += 256)
      values[i]++;
    advance<<<count / 256, 256>>>(values);
    cudaDeviceSynchronize();
  });
  unsigned *out = bench::zeros<unsigned>(1);
  bench::hostTime("managed, read and waited for", 20, [&] {
    sample<<<1, 1>>>(values, out);
    cudaDeviceSynchronize();
  });
  bench::result(values, count);
}
