// Cooperative groups of each kind, and the warp operations that the shared cases leave out.
// RUN: %cuport-nvcc -arch=sm_80 -I%cases %s -o %t
// RUN: %t | diff %S/Inputs/groups.expected -
// RUN: %if pocl7 %{ %on-pocl7 %t | diff %S/Inputs/groups.expected - %}
// RUN: %if intel %{ %on-intel %t | diff %S/Inputs/groups.expected - %}
#include "case.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;

struct Triple {
  short a, b, c;
};

__global__ void tiles(const int *in, int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  cg::thread_block_tile<4> quad = cg::tiled_partition<4>(warp);
  int v = in[threadIdx.x];
  Triple next = quad.shfl_down(Triple{short(v), 1, short(-v)}, 1);
  int result = next.a * 3 + next.c + quad.meta_group_rank() * 7 + quad.meta_group_size();
  result = result * 16 + quad.ballot(v % 2);
  result = result * 16 + quad.match_any(v % 3);
  result = result * 2 + quad.all(v > 9);
  out[threadIdx.x] = result + cg::exclusive_scan(warp, v);
}

__global__ void severalWarps(const int *in, int *out) {
  __shared__ cg::block_tile_memory<128> memory;
  auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
  int v = in[threadIdx.x], result = cg::reduce(tile, v, cg::greater<int>());
  result += 100 * cg::exclusive_scan(tile, v);
  result += tile.shfl(v, 45);
  if (tile.meta_group_rank() == 1)
    result += tile.any(threadIdx.x == 100);
  out[threadIdx.x] = result;
}

__global__ void partitions(const int *in, int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int v = in[threadIdx.x];
  cg::coalesced_group alike = cg::labeled_partition(warp, v % 3);
  int result = cg::reduce(alike, v, cg::plus<int>()) * 32 + alike.thread_rank();
  if (v % 2) {
    cg::coalesced_group odd = cg::coalesced_threads();
    result += odd.shfl(v, 2) * odd.size();
    result ^= odd.ballot(v > 50);
  }
  out[threadIdx.x] = result + cg::binary_partition(warp, v > 30).size();
}

__device__ int sum(cg::thread_group group, int *values) {
  for (int step = group.size() / 2; step > 0; step /= 2) {
    if (group.thread_rank() < step)
      values[group.thread_rank()] += values[group.thread_rank() + step];
    group.sync();
  }
  return values[0];
}

__global__ void anyKind(const int *in, int *out) {
  __shared__ int whole[128], parts[128];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, whole, in, sizeof whole);
  cg::memcpy_async(block, parts, in, sizeof parts);
  cg::wait(block);
  int total = sum(block, whole);
  out[threadIdx.x] = total * 1000 + sum(cg::tiled_partition(block, 8), parts + threadIdx.x / 8 * 8);
}

__global__ void intrinsics(const int *in, int *out) {
  int v = in[threadIdx.x], warp = threadIdx.x / 32, same;
  unsigned result = __match_all_sync(~0u, warp ? 1.5 : double(v), &same);
  result += same + 2 * __uni_sync(~0u, warp == 1 || v > 50);
  result += __reduce_min_sync(~0u, 20 - v);
  result += __reduce_or_sync(~0u, 1u << v % 29);
  out[threadIdx.x] = result + int(__shfl_xor_sync(~0u, __half(v), 3));
}

__global__ void ptx(const int *in, int *out) {
  int v, sum;
  unsigned lanes;
  asm volatile("ld.global.cg.s32 %0, [%1+4];" : "=r"(v) : "l"(in + threadIdx.x));
  asm volatile("{ .reg .s32 up; .reg .pred p;\n"
               "  shfl.sync.up.b32 up|p, %1, %2, 0, 0xffffffff;\n"
               "  mov.s32 %0, %1;\n"
               "  @p add.s32 %0, %0, up; }"
               : "=r"(sum)
               : "r"(v), "n"(3));
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(lanes));
  unsigned long long both;
  asm("mov.b64 %0, {%1, %2};" : "=l"(both) : "r"(lanes), "r"(sum));
  asm volatile("st.global.b32 [%0], %1;" ::"l"(out + threadIdx.x), "r"(int(both >> 20)) : "memory");
}

int main() {
  int *in = pattern<int>(129), *out = zeros<int>(128);
  tiles<<<1, 128>>>(in, out);
  show("tiles", out, 128);
  severalWarps<<<1, 128>>>(in, out);
  show("several warps", out, 128);
  partitions<<<1, 128>>>(in, out);
  show("partitions", out, 128);
  anyKind<<<1, 128>>>(in, out);
  show("any kind", out, 128);
  intrinsics<<<1, 128>>>(in, out);
  show("intrinsics", out, 128);
  ptx<<<1, 128>>>(in, out);
  show("ptx", out, 128);
}
