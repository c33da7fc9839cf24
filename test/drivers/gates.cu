// What AMD's and Intel's compilers make of each thing that differs there.
// REQUIRES: gpu-compilers
// RUN: %gates %t %s | FileCheck %s --check-prefix=COUNTS
// COUNTS: gfx90a: 17 compiled, 0 refused, 0 failed
// COUNTS: gfx1100: 17 compiled, 0 refused, 0 failed
// COUNTS: pvc: 17 compiled, 0 refused, 0 failed
// COUNTS: dg2: 16 compiled, 1 refused, 0 failed
// RUN: FileCheck %s --check-prefixes=AMD,WAVE64 < %t/drivers-gates/gfx90a/0.s
// RUN: FileCheck %s --check-prefixes=AMD,WAVE32 < %t/drivers-gates/gfx1100/0.s
// These two have options of their own, so they are compiled apart.
// RUN: for gpu in gfx90a gfx1100; do for prefix in SUMS BOUNDED; do \
// RUN:   cat %t/drivers-gates/$gpu/[12].s | FileCheck %s --check-prefix=$prefix || exit; done; done
// A launch that may reach the host's memory gets the same text, less one option.
// RUN: for gpu in gfx90a gfx1100; do \
// RUN:   %gates --gpus $gpu --without=-DCUPORT_STAYS_ON_DEVICE %t.host %s > /dev/null && \
// RUN:   cat %t.host/drivers-gates/$gpu/[12].s | FileCheck %s --check-prefix=HOST || exit; done
// RUN: grep 'CUPORT_FULL_SIZE(__local int' %t/drivers-gates/gfx90a/0.cl
// RUN: spirv-dis %t/drivers-gates/pvc/0.spv | FileCheck %s --check-prefix=INTEL

#include <cuda_fp16.h>

// INTEL-DAG: OpExecutionMode {{.*}} SubgroupSize 32

// AMD-LABEL: {{^}}fences:
// WAVE64: buffer_wbinvl1_vol
// WAVE64: buffer_wbl2
// WAVE32: buffer_gl1_inv
// The scopes are the device and all devices; 784 orders both global and local memory.
// INTEL-DAG: OpMemoryBarrier %uint_1 %uint_784
// INTEL-DAG: OpMemoryBarrier %uint_0 %uint_784
__global__ void fences(int *data) {
  data[0] = data[1];
  __threadfence();
  data[2] = data[3];
  __threadfence_system();
  data[4] = 1;
}

// AMD-LABEL: {{^}}warps:
// AMD-NOT: s_barrier
// AMD: ds_bpermute_b32
// AMD-NOT: s_barrier
// AMD: s_endpgm
// INTEL-DAG: OpGroupNonUniformShuffle
// INTEL-DAG: OpGroupNonUniformBallot
// INTEL-DAG: OpControlBarrier %uint_3 %uint_2
__global__ void warps(int *data) {
  int value = data[threadIdx.x];
  while (__ballot_sync(~0u, value > 0))
    value -= __shfl_xor_sync(~0u, value, 1);
  __syncwarp();
  data[threadIdx.x] = value;
}

// SUMS-LABEL: {{^}}sums:
// SUMS: ds_add_{{(rtn_)?}}f32
// SUMS: global_atomic_add_f32
// HOST-LABEL: {{^}}sums:
// HOST: ds_add_{{(rtn_)?}}f32
// HOST-NOT: global_atomic_add_f
// HOST: s_endpgm
// INTEL-DAG: OpAtomicFAddEXT %float
__global__ void sums(float *total) {
  __shared__ float part;
  atomicAdd(total, atomicAdd(&part, 1.0f));
}

// No instruction that would lose a sum in the host's memory.
// AMD-LABEL: {{^}}precise:
// AMD-NOT: global_atomic_add_f
// AMD: s_endpgm
// INTEL-DAG: OpAtomicFAddEXT %double
__global__ void precise(double *total) { atomicAdd_system(total, 0.1); }

// AMD-LABEL: {{^}}wraps:
// AMD: ds_inc_rtn_u32
// AMD-NOT: cmpswap
// AMD: s_endpgm
__global__ void wraps(unsigned *count) {
  __shared__ unsigned turn;
  count[1] = atomicInc(&turn, 17) + atomicDec(count, ~0u);
}

struct Span {
  int *shared, *rows[3];
  int count;
};

// AMD-LABEL: {{^}}offsets:
// AMD: {{mov_b32 ?.*, 40}}
__global__ void offsets(int *out) {
  __shared__ int tile[4];
  Span spans[2] = {{tile, {tile, tile, tile}, 1}};
  *out = (char *)&spans[1].count - (char *)&spans[0].count;
}

// A null pointer to shared memory has all bits set there, so one that is cleared needs a tag.
// AMD-LABEL: {{^}}cleared:
// AMD: v_mov_b32{{.*}}, 0x4d2
__global__ void cleared(int *out, int which) {
  __shared__ int tile[4];
  struct {
    int *first, *second;
  } pair;
  memset(&pair, 0, sizeof pair);
  pair.first = tile;
  *out = pair.second ? pair.first[which] : 1234;
}

// AMD-LABEL: {{^}}halves:
// AMD-NOT: v_cvt_f32_f16
// AMD: fma{{c?}}_f16
// INTEL-DAG: OpExtInst %half {{.*}} fma
__global__ void halves(__half *x) { x[0] = __hfma(x[1], x[2], x[3]); }

// AMD-LABEL: {{^}}pairs:
// AMD: v_pk_fma_f16
// INTEL-DAG: OpExtInst %v2half {{.*}} fma
__global__ void pairs(__half2 *x) { x[0] = __hfma2(x[1], x[2], x[3]); }

// AMD-LABEL: {{^}}products:
// AMD: v_dot4{{c?}}_i32_{{i8|iu8}}
// AMD: v_dot4_u32_u8
__global__ void products(int *x) {
  x[0] = __dp4a(x[1] & 0x0f0f0f0f, x[2], x[3]);
  x[4] = __dp4a(unsigned(x[0]), unsigned(x[5]), unsigned(x[6]));
}

// AMD-LABEL: {{^}}bytes:
// AMD-NOT: v_lshrrev_b64
// AMD: v_perm_b32
__global__ void bytes(int *x) { x[threadIdx.x] = __byte_perm(x[1], x[2], x[threadIdx.x]); }

// AMD-LABEL: {{^}}unfused:
// AMD: v_pk_mul_f16
// AMD: v_pk_add_f16
__global__ void unfused(__half2 *x) { x[0] = __hadd2_rn(__hmul2_rn(x[1], x[2]), x[3]); }

struct Lists {
  float *rows[400];
};

__device__ float *rowOf(Lists &lists) { return lists.rows[blockIdx.x]; }

// No work-item copies a large parameter, though it is too large to be passed as a value.
// AMD-LABEL: {{^}}listed:
// AMD: ; ScratchSize: 0
__global__ void listed(Lists lists) { rowOf(lists)[threadIdx.x] = 1; }

// BOUNDED: .max_flat_workgroup_size: 96
__global__ void __launch_bounds__(96) small_blocks(int *x) { *x = 1; }

// AMD-LABEL: {{^}}largest:
// AMD-COUNT-5: ds_bpermute_b32
__global__ void largest(int *x) { x[threadIdx.x] = __reduce_max_sync(~0u, x[threadIdx.x]); }

// ocloc would leave its decorations on an id that nothing has, which spirv-val refuses.
// INTEL-DAG: FPRoundingMode RTP
__global__ void carried(int *out, const float *in, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum = __float2int_ru(sum + in[i]);
  *out = sum;
}

// A resumable kernel needs no memory of its own, but for the few words of the scheduler's functions.
// AMD-LABEL: {{^}}resumed:
// AMD: ; ScratchSize: {{[0-9][0-9]?$}}
__global__ void resumed(int *data, int rounds) {
  for (int i = 0; i < rounds; i++)
    if (data[threadIdx.x] > i)
      data[threadIdx.x] += __shfl_xor_sync(~0u, i, 1);
}

// AMD: .max_flat_workgroup_size: 1024
// WAVE64: .wavefront_size: 64
// WAVE32: .wavefront_size: 32
