// The PTX with which four warps multiply together on a GPU of compute capability 9.0. The driver
// compiles OpenCL C for `sm_90`, which lacks it, so it is written as comments that start with
// a mark. The shim's file for that driver then takes that mark off.
#pragma once

#include "tensor_instructions.h"

#include <cuda_fp8.h>

#define CUPORT_SM_90A(text) "// cuport sm_90a: " text

namespace cuport::blas {

/// Fails the launch if the comments have stayed comments.
CUPORT_PTX_ONLY(R"("{\n)" CUPORT_SM_90A("bra READY;") R"(\ntrap;\nREADY:\n}")") void requireSm90a();

CUPORT_PTX_ONLY("\"" CUPORT_SM_90A("wgmma.fence.sync.aligned;") R"(" : : : "memory")")
void openProducts();
CUPORT_PTX_ONLY("\"" CUPORT_SM_90A("wgmma.commit_group.sync.aligned;") R"(" : : : "memory")")
void closeProducts();
/// `pending` must be a constant.
CUPORT_PTX_ONLY(
    "\"" CUPORT_SM_90A("wgmma.wait_group.sync.aligned %0;") R"(" : : "n"($0) : "memory")")
void awaitProducts(int pending);

/// Lets the tensor cores see what this thread has written to shared memory.
CUPORT_PTX_ONLY(R"("fence.proxy.async.shared::cta;" : : : "memory")") void publishShared();

CUPORT_PTX_ONLY(R"("st.shared.v4.b32 [%0], {%1, %2, %3, %4};")"
                R"( : : "r"($0), "r"($1), "r"($2), "r"($3), "r"($4) : "memory")")
void storeShared(unsigned address, unsigned, unsigned, unsigned, unsigned);

/// A thread's share of 64 by 256 sums.
constexpr int sumsPerThread = 128;

// clang-format off
#define CUPORT_EIGHT(f, x, n) f(x, n##0) f(x, n##1) f(x, n##2) f(x, n##3) f(x, n##4) f(x, n##5) f(x, n##6) f(x, n##7)
#define CUPORT_TEN(f, x, n) CUPORT_EIGHT(f, x, n) f(x, n##8) f(x, n##9)
/// Calls `f` with 1 to 127.
#define CUPORT_LATER_SUMS(f, x)                                                                    \
  f(x, 1) f(x, 2) f(x, 3) f(x, 4) f(x, 5) f(x, 6) f(x, 7) f(x, 8) f(x, 9)                          \
  CUPORT_TEN(f, x, 1) CUPORT_TEN(f, x, 2) CUPORT_TEN(f, x, 3) CUPORT_TEN(f, x, 4)                  \
  CUPORT_TEN(f, x, 5) CUPORT_TEN(f, x, 6) CUPORT_TEN(f, x, 7) CUPORT_TEN(f, x, 8)                  \
  CUPORT_TEN(f, x, 9) CUPORT_TEN(f, x, 10) CUPORT_TEN(f, x, 11) CUPORT_EIGHT(f, x, 12)
#define CUPORT_REGISTER(unused, n) ", %" #n
#define CUPORT_SUM(kind, n) ", \"+" kind "\"(cuport_sums[" #n "])"

/// Starts to add the product of two slices, each 32 bytes deep, which descriptors give. `turnsA` and
/// `turnsB` are constants: 1 for 16-bit elements whose neighbours do not lie along the depth.
#define CUPORT_WGMMA(name, T, kind, shape, rest)                                                   \
  CUPORT_OPENCL("({ __auto_type cuport_sums = $0; asm volatile(\""                                 \
                CUPORT_SM_90A("wgmma.mma_async.sync.aligned.m64n256" shape)                        \
                " {%0" CUPORT_LATER_SUMS(CUPORT_REGISTER, ) "}, %128, %129, 1" rest ";\""          \
                " : \"+" kind "\"(cuport_sums[0])" CUPORT_LATER_SUMS(CUPORT_SUM, kind)             \
                R"( : "l"($1), "l"($2), "n"($3), "n"($4)); }))", memory)                           \
  void name(T *sums, unsigned long long a, unsigned long long b, int turnsA, int turnsB);
// clang-format on
CUPORT_WGMMA(startHalves, float, "f", "k16.f32.f16.f16", ", 1, 1, %130, %131")
CUPORT_WGMMA(startBfloats, float, "f", "k16.f32.bf16.bf16", ", 1, 1, %130, %131")
CUPORT_WGMMA(startTf32s, float, "f", "k8.f32.tf32.tf32", ", 1, 1")
CUPORT_WGMMA(startBytes, int, "r", "k32.s32.s8.s8", "")
CUPORT_WGMMA(startE4m3s, float, "f", "k32.f32.e4m3.e4m3", ", 1, 1")
CUPORT_WGMMA(startE4m3sByE5m2s, float, "f", "k32.f32.e4m3.e5m2", ", 1, 1")
CUPORT_WGMMA(startE5m2sByE4m3s, float, "f", "k32.f32.e5m2.e4m3", ", 1, 1")

template <class In, class InB, bool AlongA, bool AlongB, class T>
__device__ __forceinline__ void startProduct(T *sums, unsigned long long a, unsigned long long b) {
  if constexpr (std::is_same_v<In, __half>)
    startHalves(sums, a, b, !AlongA, !AlongB);
  else if constexpr (std::is_same_v<In, __nv_bfloat16>)
    startBfloats(sums, a, b, !AlongA, !AlongB);
  else if constexpr (std::is_same_v<In, float>)
    startTf32s(sums, a, b, 0, 0);
  else if constexpr (std::is_same_v<In, __nv_fp8_e5m2>)
    startE5m2sByE4m3s(sums, a, b, 0, 0);
  else if constexpr (std::is_same_v<InB, __nv_fp8_e5m2>)
    startE4m3sByE5m2s(sums, a, b, 0, 0);
  else if constexpr (std::is_same_v<In, __nv_fp8_e4m3>)
    startE4m3s(sums, a, b, 0, 0);
  else
    startBytes(sums, a, b, 0, 0);
}

} // namespace cuport::blas
