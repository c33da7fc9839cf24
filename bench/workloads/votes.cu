// Warp votes: a compaction by ballot, a warp's maximum, and a loop that lanes leave unevenly.
#include "bench.h"

#define BLOCK 256
#define ALL 0xffffffff

__global__ void compact(const unsigned *in, unsigned *out) {
  int i = blockIdx.x * BLOCK + threadIdx.x, lane = threadIdx.x % 32;
  bool keep = in[i] % 3 == 0;
  unsigned kept = __ballot_sync(ALL, keep);
  if (keep)
    out[i - lane + __popc(kept & ((1u << lane) - 1))] = in[i];
}

__global__ void belowMaximum(const unsigned *in, unsigned *out) {
  int i = blockIdx.x * BLOCK + threadIdx.x;
  out[i] = __reduce_max_sync(ALL, in[i]) - in[i];
}

__global__ void halveUntilSmall(const unsigned *in, unsigned *out) {
  int i = blockIdx.x * BLOCK + threadIdx.x;
  unsigned value = in[i] % 256;
  while (__any_sync(ALL, value > 1))
    value /= 2;
  out[i] = value;
}

int main() {
  int count = bench::size(1 << 22, 1 << 10), blocks = count / BLOCK;
  unsigned *in = bench::array<unsigned>(count, bench::noise), *out = bench::zeros<unsigned>(count);
  bench::deviceTime("ballot compaction", 100, [&] { compact<<<blocks, BLOCK>>>(in, out); });
  bench::result(out, count);
  bench::deviceTime("warp maximum", 100, [&] { belowMaximum<<<blocks, BLOCK>>>(in, out); });
  bench::result(out, count);
  bench::deviceTime("voted loop", 100, [&] { halveUntilSmall<<<blocks, BLOCK>>>(in, out); });
  bench::result(out, count);
}
