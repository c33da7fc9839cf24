// The PTX that the tensor cores' kernel is made of. Only NVIDIA's driver is given that kernel, so
// each instruction is a built-in: an `asm` statement would bring a body for other devices, with
// scratch memory and checks that the kernel cannot afford.
#pragma once

#include "numbers.h"

#include <cuport/device/builtin.h>

#define CUPORT_PTX_ONLY(text) CUPORT_OPENCL("({ asm volatile(" text "); })", memory)

namespace cuport::blas {

/// Starts to fill 16 bytes of shared memory, with so many from global memory and then zeros.
CUPORT_PTX_ONLY(R"("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;")"
                R"( : : "r"($0), "l"($1), "r"($2) : "memory")")
void startCopy(unsigned to, const void *from, int bytes);

CUPORT_PTX_ONLY(R"("cp.async.commit_group;" : : : "memory")") void closeCopyGroup();

/// `pending` must be a constant.
CUPORT_PTX_ONLY(R"("cp.async.wait_group %0;" : : "n"($0) : "memory")")
void awaitCopyGroups(int pending);

CUPORT_PTX_ONLY(R"("bar.warp.sync -1;" : : : "memory")") void awaitWarp();

#define CUPORT_LDMATRIX(name, how)                                                                 \
  CUPORT_PTX_ONLY("\"ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0, %1, %2, %3}, [%4];\""    \
                  R"( : "=r"(*$0), "=r"(*$1), "=r"(*$2), "=r"(*$3) : "r"($4) : "memory")")         \
  void name(unsigned &, unsigned &, unsigned &, unsigned &, unsigned address);
CUPORT_LDMATRIX(loadMatrices, "")
CUPORT_LDMATRIX(loadTransposedMatrices, ".trans")

#define CUPORT_MMA_SUMS(kind)                                                                      \
  " : \"+" kind "\"(*$0), \"+" kind "\"(*$1), \"+" kind "\"(*$2), \"+" kind "\"(*$3)"
#define CUPORT_MMA(name, T, kind, shape)                                                           \
  CUPORT_PTX_ONLY("\"mma.sync.aligned." shape " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "    \
                  "{%0, %1, %2, %3};\"" CUPORT_MMA_SUMS(                                           \
                      kind) R"( : "r"($4), "r"($5), "r"($6), "r"($7), "r"($8), "r"($9))")          \
  void name(T &, T &, T &, T &, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned);
CUPORT_MMA(multiplyHalves, float, "f", "m16n8k16.row.col.f32.f16.f16.f32")
CUPORT_MMA(multiplyBfloats, float, "f", "m16n8k16.row.col.f32.bf16.bf16.f32")
CUPORT_MMA(multiplyTf32s, float, "f", "m16n8k8.row.col.f32.tf32.tf32.f32")
CUPORT_MMA(multiplyBytes, int, "r", "m16n8k32.row.col.s32.s8.s8.s32")

CUPORT_PTX_ONLY("\"mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, "
                "{%6}, {%0, %1, %2, %3};\"" CUPORT_MMA_SUMS("d") R"( : "d"($4), "d"($5), "d"($6))")
void multiplyDoubles(double &, double &, double &, double &, double, double, double);

/// A lane's share of 16 rows of an operand, each 32 bytes deep.
template <class In> struct Fragment {
  using Word = std::conditional_t<sizeof(In) == 8, double, unsigned>;
  Word words[16 / sizeof(Word)];
};

/// Rounds a float's bits to TF32. The cores ignore the bits that are left over.
__device__ __forceinline__ unsigned roundToTf32(unsigned bits) {
  return isfinite(__uint_as_float(bits)) ? bits + 0x1000 : bits;
}

/// Adds the product of `a` and one half of `b` to a lane's two by two sums.
template <class In, class T>
__device__ __forceinline__ void multiplyFragments(T &c0, T &c1, T &c2, T &c3, const Fragment<In> &a,
                                                  const Fragment<In> &b, int half) {
#define CUPORT_OPERANDS                                                                            \
  c0, c1, c2, c3, a.words[0], a.words[1], a.words[2], a.words[3], b.words[2 * half],               \
      b.words[2 * half + 1]
  if constexpr (std::is_same_v<In, __half>)
    multiplyHalves(CUPORT_OPERANDS);
  else if constexpr (std::is_same_v<In, __nv_bfloat16>)
    multiplyBfloats(CUPORT_OPERANDS);
  else if constexpr (std::is_same_v<In, float>)
    multiplyTf32s(CUPORT_OPERANDS);
  else if constexpr (std::is_same_v<In, signed char>)
    multiplyBytes(CUPORT_OPERANDS);
  else
    multiplyDoubles(c0, c1, c2, c3, a.words[0], a.words[1], b.words[half]);
#undef CUPORT_OPERANDS
}

} // namespace cuport::blas
