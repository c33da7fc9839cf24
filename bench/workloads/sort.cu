// A bitonic sort of each block's keys in shared memory: barriers and branches.
#include "bench.h"

#define KEYS 1024

template <class T> __device__ void order(T &first, T &second, bool ascending) {
  if ((first > second) == ascending) {
    T held = first;
    first = second;
    second = held;
  }
}

__global__ void bitonicSort(const unsigned *in, unsigned *out) {
  __shared__ unsigned keys[KEYS];
  for (unsigned i = threadIdx.x; i < KEYS; i += blockDim.x)
    keys[i] = in[blockIdx.x * KEYS + i];
  for (unsigned run = 2; run <= KEYS; run *= 2)
    for (unsigned stride = run / 2; stride > 0; stride /= 2) {
      __syncthreads();
      unsigned first = 2 * threadIdx.x - (threadIdx.x & (stride - 1));
      order(keys[first], keys[first + stride], (first & run) == 0);
    }
  __syncthreads();
  for (unsigned i = threadIdx.x; i < KEYS; i += blockDim.x)
    out[blockIdx.x * KEYS + i] = keys[i];
}

int main() {
  int count = bench::size(1 << 23, 2 * KEYS);
  unsigned *in = bench::array<unsigned>(count, bench::noise), *out = bench::zeros<unsigned>(count);
  bench::deviceTime("bitonic sort", 30, [&] { bitonicSort<<<count / KEYS, KEYS / 2>>>(in, out); });
  bench::result(out, count);
}
