// The intrinsics: tables of built-ins, and the few that are written in terms of those.
#pragma once

#include <cuport/device/builtin.h>

#include <stddef.h>

#include <cuport/device/atomic.def>
#include <cuport/device/conversion.def>
#include <cuport/device/integer.def>
#include <cuport/device/memory.def>
#include <cuport/device/simd.def>
#include <cuport/device/warp.def>

// CUDA makes these atomic for each element, not for the vector.
#define CUPORT_VECTOR_ADD(name)                                                                    \
  inline __device__ float2 name(float2 *at, float2 value) {                                        \
    return {name(&at->x, value.x), name(&at->y, value.y)};                                         \
  }                                                                                                \
  inline __device__ float4 name(float4 *at, float4 value) {                                        \
    return {name(&at->x, value.x), name(&at->y, value.y), name(&at->z, value.z),                   \
            name(&at->w, value.w)};                                                                \
  }
CUPORT_VECTOR_ADD(atomicAdd)
CUPORT_VECTOR_ADD(atomicAdd_block)
CUPORT_VECTOR_ADD(atomicAdd_system)
#undef CUPORT_VECTOR_ADD

// These also say whether the first argument won.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_WINNER(name, beats, T)                                                              \
  inline __host__ __device__ T name(T a, T b, bool *first) {                                       \
    *first = a beats b;                                                                            \
    return *first ? a : b;                                                                         \
  }
#define CUPORT_WINNERS(name, beats, Half)                                                          \
  inline __host__ __device__ unsigned name(unsigned a, unsigned b, bool *high, bool *low) {        \
    *high = (Half)(a >> 16) beats(Half)(b >> 16);                                                  \
    *low = (Half)a beats(Half) b;                                                                  \
    return ((*high ? a : b) & 0xffff0000) | ((*low ? a : b) & 0xffff);                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_WINNER(__vibmax_s32, >=, int)
CUPORT_WINNER(__vibmax_u32, >=, unsigned)
CUPORT_WINNER(__vibmin_s32, <=, int)
CUPORT_WINNER(__vibmin_u32, <=, unsigned)
CUPORT_WINNERS(__vibmax_s16x2, >=, short)
CUPORT_WINNERS(__vibmax_u16x2, >=, unsigned short)
CUPORT_WINNERS(__vibmin_s16x2, <=, short)
CUPORT_WINNERS(__vibmin_u16x2, <=, unsigned short)
#undef CUPORT_WINNER
#undef CUPORT_WINNERS
