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
  inline __device__ float2 name(float2 *__at, float2 __value) {                                    \
    return {name(&__at->x, __value.x), name(&__at->y, __value.y)};                                 \
  }                                                                                                \
  inline __device__ float4 name(float4 *__at, float4 __value) {                                    \
    return {name(&__at->x, __value.x), name(&__at->y, __value.y), name(&__at->z, __value.z),       \
            name(&__at->w, __value.w)};                                                            \
  }
CUPORT_VECTOR_ADD(atomicAdd)
CUPORT_VECTOR_ADD(atomicAdd_block)
CUPORT_VECTOR_ADD(atomicAdd_system)
#undef CUPORT_VECTOR_ADD

// These also say whether the first argument won.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_WINNER(name, beats, T)                                                              \
  inline __host__ __device__ T name(T __a, T __b, bool *__first) {                                 \
    *__first = __a beats __b;                                                                      \
    return *__first ? __a : __b;                                                                   \
  }
#define CUPORT_WINNERS(name, beats, Half)                                                          \
  inline __host__ __device__ unsigned name(unsigned __a, unsigned __b, bool *__high,               \
                                           bool *__low) {                                          \
    *__high = (Half)(__a >> 16) beats(Half)(__b >> 16);                                            \
    *__low = (Half)__a beats(Half) __b;                                                            \
    return ((*__high ? __a : __b) & 0xffff0000) | ((*__low ? __a : __b) & 0xffff);                 \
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
