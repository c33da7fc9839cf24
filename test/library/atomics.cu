// Every atomic, for each type and scope, in global and in shared memory; and the hinted accesses.
// RUN: %cuport-nvcc -arch=sm_90 -I%cases %s -o %t
// RUN: %t | diff %S/Inputs/atomics.expected -
// RUN: %if pocl7 %{ %on-pocl7 %t | diff %S/Inputs/atomics.expected - %}
// RUN: %if intel %{ %on-intel %t | diff %S/Inputs/atomics.expected - %}
#include "case.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Cells {
  int s[9];
  unsigned u[11];
  unsigned long long wide[8];
  long long signedWide[2];
  double d;
  float f[2];
};

// Exchanges are summed with what they displace, so that the order of threads does not matter.
#define UPDATE(name, scope)                                                                        \
  __device__ void name(Cells *c, int v) {                                                          \
    COMMON(c->s, int, scope);                                                                      \
    COMMON(c->u, unsigned, scope);                                                                 \
    COMMON(c->wide, unsigned long long, scope);                                                    \
    atomicSub##scope(&c->s[8], v);                                                                 \
    atomicSub##scope(&c->u[8], unsigned(v));                                                       \
    atomicInc##scope(&c->u[9], 6u);                                                                \
    atomicDec##scope(&c->u[10], 10u);                                                              \
    atomicMin##scope(&c->signedWide[0], v * (1ll << 32));                                          \
    atomicMax##scope(&c->signedWide[1], v * (1ll << 32));                                          \
    atomicAdd##scope(&c->d, v / 4.0);                                                              \
    atomicAdd##scope(&c->f[0], atomicExch##scope(&c->f[1], 2.0f) + v);                             \
  }
#define COMMON(at, T, scope)                                                                       \
  atomicAdd##scope(&at[0], atomicExch##scope(&at[1], (T)5) + (T)v);                                \
  atomicMin##scope(&at[2], (T)v);                                                                  \
  atomicMax##scope(&at[3], (T)v);                                                                  \
  atomicOr##scope(&at[4], (T)1 << (v & 30));                                                       \
  atomicXor##scope(&at[5], (T)v * 77777);                                                          \
  atomicAnd##scope(&at[6], ~((T)1 << (v & 14)));                                                   \
  atomicAdd##scope(&at[0], atomicCAS##scope(&at[7], (T)0x01010101, (T)9))

UPDATE(onDevice, )
UPDATE(inBlock, _block)
UPDATE(acrossSystem, _system)

__global__ void update(const int *in, Cells *out) {
  __shared__ Cells shared[2];
  if (threadIdx.x < 2)
    shared[threadIdx.x] = out[0];
  __syncthreads();
  int v = in[threadIdx.x] - 50;
  onDevice(out, v);
  inBlock(out + 1, v);
  acrossSystem(out + 2, v);
  onDevice(shared, v);
  inBlock(shared + 1, v);
  __syncthreads();
  if (threadIdx.x < 2)
    out[3 + threadIdx.x] = shared[threadIdx.x];
}

struct Narrow {
  float2 pair;
  __half2 halfPair;
  __nv_bfloat162 bfloatPair;
  __half halves[2];
  __nv_bfloat16 bfloats[2];
  unsigned short shorts[4];
};

__global__ void narrow(Narrow *n) {
  int t = threadIdx.x;
  atomicAdd(&n->pair, make_float2(t, 1));
  atomicAdd(&n->halfPair, __floats2half2_rn(1, t % 3));
  atomicAdd(&n->bfloatPair, __floats2bfloat162_rn(t % 2, 2));
  atomicAdd(&n->halves[t % 2], __half(t % 5));
  atomicAdd(&n->bfloats[t % 2], __nv_bfloat16(t % 3));
  atomicCAS(&n->shorts[t % 4], (unsigned short)(t % 4 == 2), (unsigned short)(t % 4 + 40000));
}

__global__ void hinted(const int *in, int *out) {
  __shared__ int shared;
  int4 four = __ldg((const int4 *)in);
  __stcg(out, __ldcg(in + 1) + __ldcv(in + 2) + __ldcs(in + 3) + four.w);
  __stwb((int2 *)out + 1, __ldcg((const int2 *)in));
  out[1] = __isGlobal(in) + 2 * __isShared(in) + 4 * __isShared(&shared) + 8 * __isLocal(&shared);
  __nv_atomic_fetch_add(out, __nv_atomic_load_n(out + 1, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE),
                        __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

int main() {
  int *in = pattern<int>(96), *out = zeros<int>(4);
  Cells *cells = zeros<Cells>(5);
  cudaMemset(cells, 1, 5 * sizeof(Cells));
  update<<<1, 96>>>(in, cells);
  for (int i = 0; i < 5; i++)
    show("cells", (int *)(cells + i), sizeof(Cells) / 4, 9);
  Narrow *n = zeros<Narrow>(1);
  narrow<<<2, 32>>>(n);
  show("narrow", (unsigned short *)n, sizeof(Narrow) / 2, 16);
  hinted<<<1, 1>>>(in, out);
  show("hinted", out, 4);
}
