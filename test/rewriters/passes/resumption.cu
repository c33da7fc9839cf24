// Meetings that the shared cases and the random kernels leave out, against what CUDA printed.
// RUN: %cuport-nvcc -arch=sm_80 -I%cases %s -o %t
// RUN: env CUPORT_WARPS=portable timeout 300 %t | diff %S/Inputs/resumption.expected -
// CUDA does not promise that lanes reconverge, and with PTX it is up to the hardware.
// RUN: timeout 300 %t | diff -I '^reconverges' %S/Inputs/resumption.expected -
// RUN: %if pocl7 %{ %on-pocl7 timeout 300 %t | diff %S/Inputs/resumption.expected - %}
// RUN: %if intel %{ %on-intel timeout 300 %t | diff %S/Inputs/resumption.expected - %}
// RUN: %if gpu-compilers %{ for tier in native portable; do %on-gfx90a CUPORT_WARPS=$tier %t \
// RUN:   | diff %S/Inputs/resumption.expected - || exit; done %}
#include "case.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <mma.h>

namespace cg = cooperative_groups;

__device__ int fold(int *s, int size) {
  if (size == 1)
    return s[0];
  if (threadIdx.x < size / 2)
    s[threadIdx.x] += s[threadIdx.x + size / 2];
  __syncthreads();
  return fold(s, size / 2) + 1;
}

__global__ void recursion(int *data) {
  __shared__ int s[128];
  s[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = fold(s, 128);
}

// One tile waits for itself three times while the other is at the block's barrier.
__global__ void tiles(int *data) {
  __shared__ cg::block_tile_memory<128> memory;
  __shared__ int sum;
  auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
  int x = data[threadIdx.x];
  if (tile.meta_group_rank() == 1) {
    tile.sync();
    x = cg::reduce(tile, x, cg::plus<int>());
    if (tile.thread_rank() == 0)
      sum = x;
  }
  __syncthreads();
  data[threadIdx.x] = x + sum;
}

// Lanes that have met apart come together again for the operations that name no mask.
__global__ void reconverges(int *data) {
  __shared__ int words[128];
  volatile int *s = words;
  int t = threadIdx.x, x = data[t];
  for (int round = 0; round < 2; round++)
    if (t % 2 == round)
      x += __shfl_xor_sync(~0u, x, 1);
  __syncwarp();
  s[t] = x;
  for (int step = 1; step < 8; step *= 2)
    if (t % 32 < 32 - step)
      s[t] += s[t + step];
  data[t] = s[t] + __popc(__activemask());
}

// A statement that also adds to the carry cannot be run twice, so the whole work-group calls it.
__global__ void takesTurns(int *data) {
  unsigned x = data[threadIdx.x] << 25;
  if (threadIdx.x < 32)
    __syncthreads();
  if (threadIdx.x < 96)
    asm volatile("add.cc.u32 %0, %0, %0; addc.u32 %0, %0, 0; shfl.sync.bfly.b32 %0, %0, 3, 31, -1;"
                 : "+r"(x));
  if (threadIdx.x >= 32)
    __syncthreads();
  data[threadIdx.x] = x;
}

__global__ void multiplies(int *data) {
  using namespace nvcuda::wmma;
  __shared__ __align__(32) half factor[256];
  __shared__ __align__(32) float product[256];
  int t = threadIdx.x;
  factor[t] = factor[t + 128] = half(data[t] % 5);
  if (t / 32 == 2) {
    __syncthreads();
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> c;
    load_matrix_sync(a, factor, 16);
    load_matrix_sync(b, factor, 16);
    fill_fragment(c, 1);
    mma_sync(c, a, b, c);
    store_matrix_sync(product, c, 16, mem_row_major);
  } else {
    __syncthreads();
  }
  __syncthreads();
  data[t] = product[t];
}

__device__ int peek(const int *at) { return atomicOr(const_cast<int *>(at), 0); }

// Each warp waits for the next in another way.
__global__ void waits(int *data) {
  __shared__ int flags[4];
  int t = threadIdx.x, warp = t / 32;
  if (t < 4)
    flags[t] = 0;
  __syncthreads();
  if (warp == 0) {
    for (int seen = 1; seen < 4;)
      if (((volatile int *)flags)[seen])
        seen++;
  } else if (warp == 1) {
    while (!flags[2])
      __threadfence_block();
  } else if (warp == 2) {
    bool isReady;
    do
      isReady = t % 32 == 0 && peek(flags + 3);
    while (!__any_sync(~0u, isReady));
  }
  __syncwarp();
  __threadfence_block();
  data[t] += warp < 3 ? data[t + 32] : 0;
  __threadfence_block();
  __syncwarp();
  atomicExch(flags + warp, 1);
}

__global__ void namedBarriers(int *data) {
  __shared__ int s[128];
  int t = threadIdx.x, all, some;
  s[t] = data[t];
  __barrier_sync_count(1 + t / 64, 64);
  asm volatile("{ .reg .pred p, q; setp.ne.s32 p, %2, 0; barrier.cta.red.and.pred q, %3, 64, p;"
               "  selp.s32 %0, 1, 0, q; bar.red.or.pred q, %3, 64, !p; selp.s32 %1, 2, 0, q; }"
               : "=r"(all), "=r"(some)
               : "r"(t - 70), "r"(1 + t / 64)
               : "memory");
  data[t] = s[t ^ 63] * 4 + all + some;
}

// No thread waits in this loop, but PoCL would crash on it.
__global__ void twoWaysIn(int *data) {
  int t = threadIdx.x, x = data[t ^ 64], rounds = 2 + t % 3;
  __syncthreads();
  switch (t % 2) {
  case 0:
    do {
      x = 9000 / (x | 1);
    case 1:
      x += 700 / rounds;
    } while (--rounds);
  }
  data[t] = x;
}

#define RUN(kernel)                                                                                \
  {                                                                                                \
    int *data = pattern<int>(128);                                                                 \
    kernel<<<1, 128>>>(data);                                                                      \
    show(#kernel, data, 128);                                                                      \
  }

int main() {
  RUN(recursion) RUN(tiles) RUN(reconverges) RUN(takesTurns);
  RUN(multiplies) RUN(waits) RUN(namedBarriers) RUN(twoWaysIn);
}
