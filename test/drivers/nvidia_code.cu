// What NVIDIA's compiler makes of things that it needs written in one way.
// REQUIRES: nvvm
// RUN: %gates %t %s --gpus sm_90 | grep "6 compiled, 0 refused, 0 failed"
// RUN: cat %t/*/sm_90/*.ptx > %t.ptx
// RUN: FileCheck %s --input-file %t.ptx --check-prefix=STRUCT
// RUN: FileCheck %s --input-file %t.ptx --check-prefix=RETURN
// RUN: FileCheck %s --input-file %t.ptx --check-prefix=PAIRS
// RUN: FileCheck %s --input-file %t.ptx --check-prefix=WHOLE
// RUN: FileCheck %s --input-file %t.ptx --check-prefix=WARPS
// RUN: FileCheck %s --input-file %t.ptx --check-prefix=LANES

#include <cooperative_groups.h>
#include <cuda_fp16.h>

struct Block {
  __half2 scales;
  char values[4];
};

// STRUCT-LABEL: .entry by_value(
// STRUCT-NOT: ld.global.u8
// STRUCT: ret;
__global__ void by_value(const Block *blocks, float2 *out) {
  out[threadIdx.x] = __half22float2(blocks[threadIdx.x].scales);
}

// No flag says who takes part in the shuffles, so the return is the only branch.
// RETURN-LABEL: .entry returns_early(
// RETURN: @%p{{.*}} bra
// RETURN-NOT: @%p
// RETURN: ret;
__global__ void returns_early(int *data, int count) {
  if (threadIdx.x >= count)
    return;
  int sum = data[threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(~0u, sum, step);
  data[threadIdx.x] = sum;
}

// A pair stays in one register from round to round.
// PAIRS-LABEL: .entry pairs(
// PAIRS-NOT: {{prmt|shr|mov.b32.*\{}}
// PAIRS: ret;
__global__ void pairs(__half2 *x, int count) {
  __half2 sum = x[0];
#pragma unroll 1
  for (int i = 1; i < count; i++)
    sum = __hfma2(x[i], sum, __hneg2(sum));
  x[0] = sum;
}

// WHOLE-LABEL: .entry whole(
// WHOLE-NOT: {{bra|cvt.*s64}}
// WHOLE: ret;
__global__ void whole(__half *x, int *n) {
  x[0] = n[0];
  n[1] = __half2int_rn(x[1]);
}

// A resumable kernel gets the quicker barrier only if all its threads come to the same one.
// WARPS-LABEL: .entry together(
// WARPS-NOT: barrier.sync
// WARPS: bar.sync 0
// WARPS-NOT: barrier.sync
// WARPS: ret;
__global__ void together(volatile int *data) {
  if (threadIdx.x == 0)
    while (data[0] == 0)
      ;
  __syncthreads();
  data[threadIdx.x + 1] = data[0];
}

// LANES-LABEL: .entry lanes_apart(
// LANES-NOT: bar.sync
// LANES: barrier.sync 0
// LANES-NOT: bar.sync
// LANES: ret;
__global__ void lanes_apart(int *data) {
  if (threadIdx.x == 0) {
    cooperative_groups::this_thread_block().sync();
    data[0] = data[1];
    return;
  }
  data[1] = 1;
  cooperative_groups::this_thread_block().sync();
}
